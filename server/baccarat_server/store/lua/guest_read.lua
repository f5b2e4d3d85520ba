#!lua flags=no-writes
local name, player = args.table, args.player
return reply{
  banned = call('HEXISTS', key('banned', name), player) == 1,
  came_with = call('HGET', key('guests', name), player) or nil,
}
