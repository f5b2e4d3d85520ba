#!lua flags=no-writes
-- Where the last `remaining` bettors start, and the stakes of the first `chunk` of them.
local name, remaining, chunk = ARGV[1], ARGV[2], ARGV[3]
local start = call('LLEN', key('bettors', name)) - remaining
local players, stakes = call('LRANGE', key('bettors', name), start, start + chunk - 1), {}
if #players > 0 then
  for i, position in ipairs(call('HMGET', key('positions', name), unpack(players))) do
    stakes[i] = position:sub(STAKES_AT)
  end
end
return cmsgpack.pack({start, stakes})
