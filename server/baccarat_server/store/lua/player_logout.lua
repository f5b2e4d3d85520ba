#!lua flags=allow-oom
call('SREM', key('online', args.process), args.player)
