#!lua flags=no-writes
-- Read again whatever the ledger has changed after entry `since`, for about `budget` lines.
-- Returns the last entry covered and the records. If that is the ledger's end, this is the backup's
-- moment: the records then have the tables too, and the time and each stream's last id follow.
local started, since, budget = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local widths = {bets = tonumber(ARGV[4]), settlement = tonumber(ARGV[5])}
local latest, changed, records = next_ledger_entry() - 1, {}, {}
local FIELDS_PER_RECORD = 1000

local function fields_of(full_key)
  changed[full_key] = changed[full_key] or {}
  return changed[full_key]
end

local function record(command, full_key, flat)
  if #flat > 0 then records[#records + 1] = {command, full_key:sub(#prefix + 1), flat} end
end

while since < latest and budget > 0 do
  since = since + 1
  local id = '0-' .. digits(since)
  local entry = cmsgpack.unpack(call('XRANGE', key('ledger'), id, id)[1][2][2])
  local kind, purse = entry[1], entry[3]
  local accounts = fields_of(accounts_key(purse))
  if kind == 'grant' then
    accounts[entry[5]], fields_of(key('players'))[entry[5]] = true, true
  else
    local lines, book = entry[7], book_of(entry[4], purse)
    local own = fields_of(kind == 'bets' and key('positions', entry[4]) or key('recent', book))
    if kind == 'settlement' then changed[key('standings', book)] = own end
    for i = 1, #lines, widths[kind] do accounts[lines[i]], own[lines[i]] = true, true end
    budget = budget - #lines / widths[kind]
  end
  budget = budget - 4
end
if since == latest then
  for _, player in ipairs(call('ZRANGEBYSCORE', key('revocations'), started, '+inf')) do
    fields_of(key('players'))[player] = true
  end
end

for full_key, set in pairs(changed) do
  local scored, players = call('TYPE', full_key).ok == 'zset', {}
  for player in pairs(set) do players[#players + 1] = player end
  for first = 1, #players, FIELDS_PER_RECORD do
    local last, flat = math.min(#players, first + FIELDS_PER_RECORD - 1), {}
    local values = call(scored and 'ZMSCORE' or 'HMGET', full_key, unpack(players, first, last))
    for i, value in ipairs(values) do flat[2 * i - 1], flat[2 * i] = players[first + i - 1], value end
    record(scored and 'zset' or 'hash', full_key, flat)
  end
end
if since < latest then return {since, records} end

local ends = {}
for _, kind in ipairs({'house', 'leaders', 'secrets'}) do
  record('hash', key(kind), call('HGETALL', key(kind)))
end
for _, name in ipairs(call('HKEYS', key('leaders'))) do
  record('hash', key('table', name), call('HGETALL', key('table', name)))
  for _, kind in ipairs({'tail', 'bettors'}) do
    record('list', key(kind, name), call('LRANGE', key(kind, name), 0, -1))
  end
  for _, kind in ipairs({'history', 'boards'}) do
    local last = call('XREVRANGE', key(kind, name), '+', '-', 'COUNT', 1)[1]
    if last then ends[#ends + 1] = {kind .. ':' .. name, last[1]} end
  end
end
return {since, records, now(), ends}
