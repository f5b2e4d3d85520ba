#!lua flags=no-writes
-- uses: feed, standings
-- A page of a contest's entrants. Each has their net after each of `rounds`, or false if they did
-- not bet on it.
local name = args.table
local rows, total = standings_in(name, args.wallet, args.chips, args.offset, args.limit)
local players = {}
for i, row in ipairs(rows) do players[i], row.nets = row.player_id, {} end
for hand, round in ipairs(#rows > 0 and args.rounds or {}) do
  for i, net in ipairs(call('HMGET', key('nets', name, digits(round)), unpack(players))) do
    rows[i].nets[hand] = net and tonumber(net)
  end
end
return reply{rows = rows, total = total, feed_position = feed_position()}
