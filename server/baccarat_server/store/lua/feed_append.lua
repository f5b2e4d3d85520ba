#!lua flags=allow-oom
-- uses: feed
feed_append(args.kind, args.entry)
