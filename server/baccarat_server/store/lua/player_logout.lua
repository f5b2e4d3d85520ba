#!lua flags=allow-oom
-- together: departures
call('SREM', key('online', args.process), args.player)
