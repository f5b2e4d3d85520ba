-- uses: feed
local function count_spectators(name)
  local total = 0
  for _, count in ipairs(call('HVALS', key('watchers', name))) do total = total + count end
  return total
end

local function is_occupied(name)
  return call('EXISTS', key('present', name), key('watchers', name)) > 0
end

local function all_ready(name)
  local present = call('HLEN', key('present', name))
  return present > 0 and call('SCARD', key('ready', name)) >= present
end

local function wake_if_idle(name)
  if call('HGET', key('table', name), 'phase') == 'idle' then nudge(name) end
end

-- A seat is "table player" in a process's set. A player is present while any process has one.
local function vacate(name, player)
  if call('HINCRBY', key('present', name), player, -1) <= 0 then
    call('HDEL', key('present', name), player)
    if call('SREM', key('ready', name), player) == 0 and all_ready(name) then nudge(name) end
  end
end

local function vacate_all(process)
  local tables, seen = {}, {}
  for _, seat in ipairs(call('SMEMBERS', key('seats', process))) do
    local name, player = seat:match('^(%S+) (%S+)$')
    if player == '*' then call('HDEL', key('watchers', name), process) else vacate(name, player) end
    if not seen[name] then seen[name], tables[#tables + 1] = true, name end
  end
  call('UNLINK', key('seats', process), key('online', process))
  if #tables > 0 then feed_append('pools_changed', {tables = tables}) end
end

-- Whether the player is also logged in through another process. If so, every process is told.
local function go_online(process, player)
  call('SADD', key('online', process), player)
  for _, other in ipairs(call('ZRANGE', key('processes'), 0, -1)) do
    if other ~= process and call('SISMEMBER', key('online', other), player) == 1 then
      feed_append('roaming', {player = player})
      return true
    end
  end
  return false
end
