#!lua flags=allow-oom
call('HSET', key('house'), 'url', args.url)
