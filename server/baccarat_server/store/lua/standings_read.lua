#!lua flags=no-writes
-- uses: feed, standings
local rows, total = standings_page(args.table, args.offset, args.limit)
return reply{rows = rows, total = total, feed_position = feed_position()}
