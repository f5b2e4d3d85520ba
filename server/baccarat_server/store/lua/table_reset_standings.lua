#!lua flags=allow-oom
-- uses: contests, orders, wallets
return order(function(name)
  if contest_order(name) then return 'contest_running' end
  if contest_chips(name) then return 'contest_result' end
  call('UNLINK', results_key('standings', name, wallet_at(name)))
  announce(name, {what = 'standings'})
end)
