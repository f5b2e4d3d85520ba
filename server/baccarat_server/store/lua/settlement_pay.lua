#!lua flags=allow-oom
-- Credit the chunk of bettors that begins at `start`, if that is how many have been paid.
-- The payload is the distinct outcomes, each {returned, verdict}, and each bettor's number in it.
local process, name, seq = ARGV[1], ARGV[2], ARGV[3]
local start, outcomes, numbers = tonumber(ARGV[5]), unpack(cmsgpack.unpack(ARGV[6]))
local epoch, floor = epoch_and_floor()
if not leads(process, name, seq) or epoch ~= tonumber(ARGV[4]) then return false end
local t = call('HMGET', key('table', name), 'paid', 'round', 'purse', 'closed_after')
if tonumber(t[1]) ~= start or #numbers == 0 then return facts(name) end

local round, purse, entry = tonumber(t[2]), t[3], digits(next_ledger_entry())
local players = call('LRANGE', key('bettors', name), start, start + #numbers - 1)
local accounts = call('HMGET', accounts_key(purse), unpack(players))
local positions = call('HMGET', key('positions', name), unpack(players))
local book = book_of(name, purse)
local recents = call('HMGET', key('recent', book), unpack(players))
local nets = call('ZMSCORE', key('standings', book), unpack(players))
local new_accounts, new_recents, new_nets, index, lines, verdicts = {}, {}, {}, {}, {}, {}

for i, outcome in ipairs(outcomes) do verdicts[i] = outcome[2] end
for i, player in ipairs(players) do
  local _, _, total, last_bet = struct.unpack(POSITION, positions[i])
  -- Someone who took every chip back has nothing to settle.
  if total > 0 then
    local returned = outcomes[numbers[i]][1]
    local balance, version, staked = struct.unpack(ACCOUNT, accounts[i])
    local net = (nets[i] or 0) + returned - total
    balance, version = balance + returned, (version > floor and version or floor) + 1
    -- The latest two settlements are kept at hand for snapshots, newest first, a line each.
    local recent = string.format('[%s,%d,%d,%d]\n', verdicts[numbers[i]], balance, version, net)
    local older = recents[i]
    if older then recent = recent .. older:sub(1, (older:find('\n', 1, true))) end
    local n, l = #index, #lines
    new_accounts[n + 1] = player
    new_accounts[n + 2] = struct.pack(ACCOUNT, balance, version, staked - total)
    new_recents[n + 1], new_recents[n + 2] = player, recent
    new_nets[n + 1], new_nets[n + 2] = digits(net), player
    index[n + 1], index[n + 2] = player, entry
    lines[l + 1], lines[l + 2], lines[l + 3], lines[l + 4] = player, returned, balance, version
    lines[l + 5], lines[l + 6], lines[l + 7] = net, last_bet, numbers[i]
  else
    call('HSET', key('paid', name .. ':' .. t[2]), player, digits(-last_bet))
  end
end

call('HSET', key('table', name), 'paid', start + #players)
if #index > 0 then
  call('HSET', accounts_key(purse), unpack(new_accounts))
  call('HSET', key('recent', book), unpack(new_recents))
  call('ZADD', key('standings', book), unpack(new_nets))
  call('HSET', key('paid', name .. ':' .. t[2]), unpack(index))
  feed_append('settlement',
    ledger_append({'settlement', now(), purse, name, round, verdicts, lines, tonumber(t[4])}))
end
return facts(name)
