#!lua flags=allow-oom
-- From now on, refuse scripts that were sent on a lane's earlier connections. This call may be a
-- delayed one itself, so it never lowers the fence.
local fence = math.max(args.generation, tonumber(call('GET', args.lane) or 0))
call('SET', args.lane, digits(fence), 'EX', REMEMBER_SECONDS)
