#!lua flags=allow-oom
-- uses: orders, wallets
return order(function(name)
  call('UNLINK', results_key('standings', name, call('HGET', key('table', name), 'wallet') or ''))
  announce(name, {what = 'standings'})
end)
