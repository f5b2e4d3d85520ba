#!lua flags=allow-oom
-- uses: contests, orders
-- Tell the dealer to end the contest. One that has not started becomes an ordinary new game.
return order(function(name)
  local table_key, contest = key('table', name), contest_order(name)
  if not contest then return not contest_chips(name) and 'no_contest' end
  if contest_in_play(name) and contest_chips(name) then
    contest.stop = args.outcome
    call('HSET', table_key, 'contest', cjson.encode(contest))
  else
    call('HDEL', table_key, 'contest')
    call('HINCRBY', table_key, 'game', 1)
    announce(name, {what = 'new_game'})
  end
end)
