#!lua flags=allow-oom
-- uses: feed
call('HSET', key('table', args.table), 'end_shoe', digits(args.shoe))
nudge(args.table)
