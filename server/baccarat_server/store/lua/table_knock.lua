-- uses: feed, names
-- The latest knocks wait for an answer. The owner is told of each once.
local MOST_KNOCKS = 50
local name, player, knocks = args.table, args.player, key('knocks', args.table)
if call('ZADD', knocks, digits(now()), player) == 0 then return end
call('ZREMRANGEBYRANK', knocks, 0, -MOST_KNOCKS - 1)
local owner = call('HGET', key('table', name), 'owner')
if owner then
  feed_append('news', {origin = '', player = owner, message = {
    type = 'knocked', table = name, player_id = player, name = name_of(player),
  }})
end
