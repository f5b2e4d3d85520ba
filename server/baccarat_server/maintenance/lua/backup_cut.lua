#!lua flags=no-writes
-- uses: ledger, table_copy, wallets
-- Read again whatever the ledger has changed after entry `since`, for about `budget` lines.
-- If that reaches the ledger's end, this is the backup's moment, and the tables are read too, but for
-- those that have slept since they had these `sleep_marks`.
local since, budget = args.since, args.budget
local latest, changed, records = latest_ledger_entry(), {}, {}
local FIELDS_PER_RECORD = 1000

local function changed_in(full_key)
  changed[full_key] = changed[full_key] or {}
  return changed[full_key]
end

while since < latest and budget > 0 do
  since = since + 1
  local id = '0-' .. digits(since)
  local entry = cmsgpack.unpack(call('XRANGE', key('ledger'), id, id)[1][2][2])
  local kind, _, wallet = unpack(entry)
  local accounts = changed_in(accounts_key(wallet))
  if kind == 'grant' then
    local player = entry[5]
    accounts[player], changed_in(key('players'))[player] = true, true
  elseif kind == 'entrants' then
    local standings = changed_in(results_key('standings', entry[4], wallet))
    for _, player in ipairs(entry[6]) do accounts[player], standings[player] = true, true end
    budget = budget - #entry[6]
  else
    local name, lines, width = entry[4], entry[7], args.line_widths[kind]
    local own = changed_in(
      kind == 'bets' and key('positions', name) or results_key('recent', name, wallet))
    local standings = kind == 'settlement' and changed_in(results_key('standings', name, wallet)) or own
    for i = 1, #lines, width do
      accounts[lines[i]], own[lines[i]], standings[lines[i]] = true, true, true
    end
    budget = budget - #lines / width
  end
  budget = budget - 4
end
if since == latest then
  for _, player in ipairs(call('ZRANGEBYSCORE', key('revocations'), digits(args.started), '+inf')) do
    changed_in(key('players'))[player] = true
  end
end

for full_key, set in pairs(changed) do
  local scored, players = call('TYPE', full_key).ok == 'zset', {}
  for player in pairs(set) do players[#players + 1] = player end
  for first = 1, #players, FIELDS_PER_RECORD do
    local last, flat = math.min(#players, first + FIELDS_PER_RECORD - 1), {}
    local values = call(scored and 'ZMSCORE' or 'HMGET', full_key, unpack(players, first, last))
    for i, value in ipairs(values) do
      -- Standings may have been reset since.
      if value then flat[#flat + 1], flat[#flat + 2] = players[first + i - 1], value end
    end
    record(records, scored and 'zset' or 'hash', full_key, flat)
  end
end
if since < latest then return reply{since = since, records = records} end

for _, kind in ipairs({'house', 'leaders', 'secrets'}) do
  record(records, 'hash', key(kind), call('HGETALL', key(kind)))
end
record(records, 'zset', key('open'), call('ZRANGE', key('open'), 0, -1, 'WITHSCORES'))
local tables = {}
for _, name in ipairs(call('HKEYS', key('leaders'))) do
  local mark = args.sleep_marks[name]
  if not mark or mark ~= sleep_mark(name) then table.insert(tables, copy_table(name)) end
end
return reply{since = since, records = records, tables = tables, at = now()}
