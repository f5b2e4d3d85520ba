#!lua flags=no-writes
-- uses: recent, wallets
-- A player's totals at a table, and their settlements from `round` back, as store.results._Page.
-- Each settlement leads to the one before it. Where none does, rounds are tried one by one.
local name, player, budget, width = args.table, args.player, args.budget, args.line_width
local t = fields(key('table', name), 'wallet', 'archived')
local wallet, archived = t.wallet or '', tonumber(t.archived or 0)
local recent = call('HGET', results_key('recent', name, wallet), player)
local _, round, hands, best = nil, 0, 0, 0
if recent then _, round, hands, best = read_recent(recent) end
round = math.min(round, args.round or round)

local played, has_skipped = {}, false

-- Returns the next round to try.
local function take(number)
  local packed = call('XRANGE', key('ledger'), '0-' .. number, '0-' .. number)[1][2][2]
  budget = budget - #packed
  local _, at, its_wallet, _, _, verdicts, lines, _, gaps = unpack(cmsgpack.unpack(packed))
  local i = 1
  while lines[i] ~= player do i = i + width end
  if its_wallet == wallet then
    local line = {unpack(lines, i, i + width - 1)}
    played[#played + 1] = {at = at, line = line, verdict = verdicts[line[width]]}
  end
  local gap = gaps and gaps[(i - 1) / width + 1] or 1
  return gap > 0 and round - gap or 0
end

while round > archived and budget > 0 and #played < args.limit do
  local number = call('HGET', key('paid', name, digits(round)), player)
  if number and tonumber(number) > 0 then
    round = take(number)
  elseif has_skipped then
    round, budget = round - 1, budget - args.miss_cost
  else
    -- Round numbers leap after a restore or a failover.
    local last = call('XREVRANGE', key('history', name), digits(round - 1), '-', 'COUNT', 1)[1]
    round, has_skipped = last and tonumber(last[1]:match('%d+')) or 0, true
  end
end

return reply{
  wallet = wallet, hands = tonumber(hands), best_win = tonumber(best), played = played,
  net = tonumber(call('ZSCORE', results_key('standings', name, wallet), player) or 0),
  next_round = round > archived and round or nil, archived = round > 0 and round <= archived,
}
