#!lua flags=allow-oom
call('HSET', key('house'), 'url', args.url, 'starting_balance', digits(args.starting_balance))
