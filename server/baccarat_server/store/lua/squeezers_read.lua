#!lua flags=no-writes
-- uses: names, positions
-- In one chunk of a round's bettors, each side's best backer who can squeeze.
local name, best, backers = args.table, {}, {}
if call('EXISTS', key('squeezers', name)) == 0 then return reply{backers = {}, more = false} end
local players = call('LRANGE', key('bettors', name), args.start, args.start + args.chunk - 1)
if #players > 0 then
  local able = call('HMGET', key('squeezers', name), unpack(players))
  for i, packed in ipairs(call('HMGET', key('positions', name), unpack(players))) do
    local position = able[i] and position_on(args.round, packed)
    local stakes = position and cjson.decode(position.stakes) or {}
    for _, side in ipairs{'player', 'banker'} do
      local stake, rival = stakes[side], best[side]
      if stake and (not rival or stake > rival.stake
          or stake == rival.stake and position.entry < rival.entry) then
        best[side] = {side = side, player_id = players[i], stake = stake, entry = position.entry}
      end
    end
  end
end
for _, backer in pairs(best) do
  backer.name = name_of(backer.player_id) or ''
  backers[#backers + 1] = backer
end
return reply{backers = backers, more = #players == args.chunk}
