local LEASE_MS = 2000

-- Whatever a process holds must be under a lease, or nothing would ever clear it away.
local function hold_lease(process)
  call('ZADD', key('processes'), 'NX', digits(now() + LEASE_MS), process)
end

-- A lease that reaches further ahead than any can was last renewed before the clock was set back.
local function live_processes()
  local time = now()
  return call('ZRANGEBYSCORE', key('processes'), digits(time), digits(time + 2 * LEASE_MS))
end
