-- Shared by every script. KEYS are the house's prefix and the calling lane's key. The last of ARGV
-- is the generation of the lane's connection.
--
-- A script with no "#!lua" line is refused at its first write when Redis is at maxmemory, after it
-- has had the chance to recognise a repeat. Those flagged allow-oom finish what is already owed.
local call = redis.call
local prefix, lane = KEYS[1], KEYS[2]
local generation = tonumber(table.remove(ARGV))

if tonumber(call('GET', lane) or 0) ~= generation then
  return redis.error_reply('FENCED this connection has been replaced, or Redis has forgotten it')
end

local FEED_LENGTH = 4096
local REMEMBER_SECONDS = 86400
local ACCOUNT = '<ddd' -- balance, version, staked
local POSITION = '<dddd' -- round, rev, total, ledger entry; then the stakes as JSON
local STAKES_AT = 33

local function key(kind, name)
  return name and prefix .. kind .. ':' .. name or prefix .. kind
end

-- Lua's own conversion keeps only 14 digits.
local function digits(number)
  return string.format('%d', number)
end

local function now()
  local time = call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function accounts_key(purse)
  return key('accounts', purse ~= '' and purse or nil)
end

-- The epoch, and the version below which no balance may be once the store has gone back in time.
local function epoch_and_floor()
  local house = call('HMGET', key('house'), 'epoch', 'founded')
  return tonumber(house[1]), (house[1] - house[2]) * 1000
end

local function feed_append(kind, payload)
  local count = call('HINCRBY', key('house'), 'feed', 1)
  local id = call('HGET', key('house'), 'epoch') .. '-' .. digits(count)
  call('XADD', key('feed'), 'MAXLEN', '~', FEED_LENGTH, id, kind, payload)
end

local function next_ledger_entry()
  return tonumber(call('HGET', key('house'), 'ledger') or 0) + 1
end

local function ledger_append(entry)
  local packed = cmsgpack.pack(entry)
  local number = call('HINCRBY', key('house'), 'ledger', 1)
  call('XADD', key('ledger'), '0-' .. digits(number), 'entry', packed)
  return packed
end

-- Balance, version and staked, or nothing.
local function read_account(purse, player)
  local packed = call('HGET', accounts_key(purse), player)
  if packed then
    local balance, version, staked = struct.unpack(ACCOUNT, packed)
    return balance, math.max(version, (select(2, epoch_and_floor()))), staked
  end
end

local function grant(purse, player, amount, reason)
  local balance, version, staked = read_account(purse, player)
  balance, version = (balance or 0) + amount, (version or select(2, epoch_and_floor())) + 1
  call('HSET', accounts_key(purse), player, struct.pack(ACCOUNT, balance, version, staked or 0))
  ledger_append({'grant', now(), purse, reason, player, amount, balance})
  return balance, version
end

local function announce_balance(origin, purse, player, balance, version)
  feed_append('news', string.format(
    '{"origin":"%s","player":"%s","message":' ..
    '{"type":"balance","balance":%d,"balance_version":%d,"purse":%s}}',
    origin, player, balance, version, purse == '' and 'null' or '"' .. purse .. '"'))
end

local function count_spectators(name)
  local total = 0
  for _, count in ipairs(call('HVALS', key('watchers', name))) do total = total + count end
  return total
end

local function all_ready(name)
  local present = call('HLEN', key('present', name))
  return present > 0 and call('SCARD', key('ready', name)) >= present
end

local function wake_if_idle(name)
  if call('HGET', key('table', name), 'idle') == '1' then feed_append('nudge', name) end
end

-- A seat is "table player" in a process's set. A player is present while any process has one.
local function vacate(name, player)
  if call('HINCRBY', key('present', name), player, -1) <= 0 then
    call('HDEL', key('present', name), player)
    if call('SREM', key('ready', name), player) == 0 and all_ready(name) then
      feed_append('nudge', name)
    end
  end
end

-- Whatever a process holds must be under a lease, or nothing would ever clear it away.
local function hold_lease(process, lease_ms)
  call('ZADD', key('processes'), 'NX', digits(now() + lease_ms), process)
end

local function reap(process)
  local stirred, seen = {}, {}
  for _, seat in ipairs(call('SMEMBERS', key('seats', process))) do
    local name, player = seat:match('^(%S+) (%S+)$')
    if player == '*' then call('HDEL', key('watchers', name), process) else vacate(name, player) end
    if not seen[name] then seen[name], stirred[#stirred + 1] = true, name end
  end
  local leaders = call('HGETALL', key('leaders'))
  for i = 1, #leaders, 2 do
    if leaders[i + 1] == process then call('HSET', key('leaders'), leaders[i], 'left') end
  end
  call('UNLINK', key('seats', process), key('online', process))
  call('ZREM', key('processes'), process)
  feed_append('reaped', process)
  if #stirred > 0 then feed_append('stirred', cjson.encode(stirred)) end
end

local function leads(process, name, seq)
  return call('HGET', key('leaders'), name) == process
    and (not seq or (call('HGET', key('table', name), 'seq') or '0') == seq)
end

-- In the order of table.state.Facts.
local function facts(name)
  local house = call('HMGET', key('house'), 'epoch', 'founded')
  local t = call('HMGET', key('table', name), 'settings', 'order', 'paused', 'end_shoe', 'paid')
  return {
    t[1], now(), tonumber(house[1]), tonumber(house[2]),
    t[2] == '0' and 1 or 0, tonumber(t[3] or 0), tonumber(t[4] or 0),
    math.min(1, call('EXISTS', key('present', name), key('watchers', name))),
    all_ready(name) and 1 or 0,
    call('LLEN', key('bettors', name)) - (t[5] or 0),
  }
end

-- Returns 1, and tells every process, if the player is also logged in through another.
local function go_online(process, player)
  call('SADD', key('online', process), player)
  for _, other in ipairs(call('ZRANGE', key('processes'), 0, -1)) do
    if other ~= process and call('SISMEMBER', key('online', other), player) == 1 then
      feed_append('roaming', player)
      return 1
    end
  end
  return 0
end

-- A table that is scripted for a time keeps that time's standings and settlements apart.
local function book_of(name, purse)
  return purse == '' and name or name .. ':practice'
end
