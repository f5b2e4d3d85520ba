#!lua flags=no-writes
-- uses: facts, feed
-- A table as its leader would load it, for a player's request: as store.rounds._Turn.
local name = args.table
return reply{
  stored = stored_table(name), feed_position = feed_position(),
  done = call('EXISTS', key('done', args.request)) == 1,
  deals = appointed_dealer(name) == args.by, has_interest = has_interest(name, args.by),
}
