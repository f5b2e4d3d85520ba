#!lua flags=allow-oom
-- A script, so that the lobby can still be read when Redis is at maxmemory.
call('SET', key('lobby'), '', 'EX', args.seconds)
