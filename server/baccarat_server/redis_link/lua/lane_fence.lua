#!lua flags=allow-oom
-- From now on, refuse scripts that were sent on a lane's earlier connections. This call may be a
-- delayed one itself, so it never lowers the fence.
local fence = math.max(tonumber(ARGV[2]), tonumber(call('GET', ARGV[1]) or 0))
call('SET', ARGV[1], digits(fence), 'EX', REMEMBER_SECONDS)
