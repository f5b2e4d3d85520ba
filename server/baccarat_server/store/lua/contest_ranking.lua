#!lua flags=no-writes
-- uses: feed, standings
-- One page of the contest's players and nets, best first, as store.contests._RankingPage. Returns
-- nothing while a hand is being settled, or if there is no contest.
local name, start = args.table, args.start
local t = fields(key('table', name), 'seq', 'phase', 'wallet')
if t.phase == 'settling' or not contest_chips(name) then return false end
local scores = results_key('standings', name, t.wallet)
return reply{
  as_of = call('XREVRANGE', key('contests', name), '+', '-', 'COUNT', 1)[1][1],
  flat = call('ZREVRANGE', scores, start, start + args.count - 1, 'WITHSCORES'),
  leaders = start == 0 and standings_page(name, 0, args.leaders) or {},
  feed_position = feed_position(),
}
