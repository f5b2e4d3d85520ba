-- How every script is called. KEYS are the house's prefix and the calling lane's key. ARGV is the
-- generation of the lane's connection, and the named arguments as one MessagePack map.
local call = redis.call
local prefix, lane = KEYS[1], KEYS[2]
if (call('GET', lane) or '0') ~= ARGV[1] then
  return redis.error_reply('FENCED this connection has been replaced, or Redis has forgotten it')
end
local args, reply = cmsgpack.unpack(ARGV[2]), cmsgpack.pack

-- How long a call is known again, if it is repeated.
local REMEMBER_SECONDS = 86400

local function key(...)
  return prefix .. table.concat({...}, ':')
end

-- Lua's own conversion keeps only 14 digits.
local function digits(number)
  return string.format('%d', number)
end

local function now()
  local time = call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Some fields of a hash, by name. Each is a string, or nil if it is not set.
local function fields(hash, ...)
  local names, named = {...}, {}
  for i, value in ipairs(call('HMGET', hash, ...)) do named[names[i]] = value or nil end
  return named
end
