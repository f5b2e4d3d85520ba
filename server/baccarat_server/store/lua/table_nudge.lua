#!lua flags=allow-oom
-- uses: feed
nudge(args.table)
