#!lua flags=allow-oom
-- uses: clock, feed, lease_end, leases, seats
-- Keep a process's lease, and end the leases and graces that have run out. This is also where the
-- house notes that Redis's clock has been set back, since it runs several times a second.
local time, processes = now(), key('processes')
local step = unnoted_step(fields(key('house'), 'clock'), time)
call('HSET', key('house'), 'clock', digits(time))
if step > 0 then
  call('HINCRBY', key('house'), 'set_back', digits(step))
  for _, process in ipairs(call('ZRANGE', processes, 0, -1)) do
    call('ZADD', processes, 'LT', digits(time + LEASE_MS), process)
  end
  feed_append('tables')
end

local held_until = tonumber(call('ZSCORE', processes, args.process))
call('ZADD', processes, digits(time + LEASE_MS), args.process)
-- If our own lease ran out too, Redis may have been away, so the others get a beat to come back.
local next_end
if not held_until or held_until >= time then
  for _, expired in ipairs(call('ZRANGEBYSCORE', processes, '-inf', digits(time))) do
    end_lease(expired)
  end
  free_seats_past_grace(time)
  next_end = tonumber(call('ZRANGE', processes, 0, 0, 'WITHSCORES')[2])
end
return reply{now = time, set_back_by = step, next_end = next_end or time + LEASE_MS}
