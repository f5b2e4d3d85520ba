#!lua flags=no-writes
-- The ledger entry that settled a player's round, or else the one with their last bet on it, and
-- their refused bets. `paid` holds minus the last bet's entry where there was nothing to settle.
local name, round, player = unpack(ARGV)
local paid = tonumber(call('HGET', key('paid', name .. ':' .. round), player) or 0)
local last_bet, position = math.max(0, -paid), call('HGET', key('positions', name), player)
if position and struct.unpack(POSITION, position) == tonumber(round) then
  last_bet = select(4, struct.unpack(POSITION, position))
end
local refused = call('LRANGE', key('refused', name .. ':' .. round .. ':' .. player), 0, -1)
return {math.max(0, paid), last_bet, refused}
