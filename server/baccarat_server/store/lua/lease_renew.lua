#!lua flags=allow-oom
local process, lease_ms = ARGV[1], ARGV[2]
local time = now()
local held_until = tonumber(call('ZSCORE', key('processes'), process))
call('ZADD', key('processes'), digits(time + lease_ms), process)
-- If our own lease ran out too, Redis may have been away, so the others get a beat to come back.
if not held_until or held_until >= time then
  for _, expired in ipairs(call('ZRANGEBYSCORE', key('processes'), '-inf', digits(time))) do
    reap(expired)
  end
end
return time
