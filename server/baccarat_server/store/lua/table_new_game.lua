-- uses: contests, orders
return order(function(name)
  if contest_order(name) then return 'contest_running' end
  local t = fields(key('table', name), 'game', 'wallet')
  if not t.game and t.wallet == '' then return 'house_chips' end
  if not may_start_game(name) then return 'too_fast' end
  call('HINCRBY', key('table', name), 'game', 1)
  announce(name, {what = 'new_game'})
end)
