#!lua flags=no-writes
-- uses: positions
-- The ledger entry that settled a player's round, or else the one with their last bet on it, and
-- their refused bets. Where there was nothing to settle, `paid` holds minus the last bet's entry.
local name, round, player = args.table, digits(args.round), args.player
local paid = tonumber(call('HGET', key('paid', name, round), player) or 0)
local position = position_on(args.round, call('HGET', key('positions', name), player))
local refusals = call('LRANGE', key('refused', name, round, player), 0, -1)
for i, packed in ipairs(refusals) do refusals[i] = cmsgpack.unpack(packed) end
return reply{
  paid_in = math.max(0, paid), last_bet = position and position.entry or math.max(0, -paid),
  refusals = refusals,
}
