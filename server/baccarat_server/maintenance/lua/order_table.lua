#!lua flags=allow-oom
-- uses: feed
-- Set a field that the dealer looks at between rounds.
call('HSET', key('table', args.table), args.field, digits(args.value))
nudge(args.table)
