#!lua flags=no-writes
-- uses: standings
local rows, total = standings_page(args.table, args.offset, args.limit)
return reply{type = 'standings', table = args.table, rows = rows, total = total}
