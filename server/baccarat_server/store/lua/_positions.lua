-- A position is a player's last accepted bet at a table.
local POSITION = '<dddd' -- round, rev, total, ledger entry; then the stakes as JSON
local STAKES_AT = 33

-- The position, if it is on this round.
local function position_on(round, packed)
  if not packed then return nil end
  local its_round, rev, total, entry = struct.unpack(POSITION, packed)
  if its_round ~= round then return nil end
  return {rev = rev, total = total, entry = entry, stakes = packed:sub(STAKES_AT)}
end

local function count_unpaid(name)
  return call('LLEN', key('bettors', name)) - (call('HGET', key('table', name), 'paid') or 0)
end
