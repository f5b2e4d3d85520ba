#!lua flags=allow-oom
-- From now on, refuse scripts that were sent on this lane's earlier connections.
call('SET', lane, generation, 'EX', REMEMBER_SECONDS)
