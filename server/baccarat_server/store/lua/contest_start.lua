-- uses: contests, orders
return order(function(name)
  local t = fields(key('table', name), 'game', 'wallet', 'settings', 'closed', 'removed')
  if not t.game and (t.wallet or '') == '' then return 'house_chips' end
  if t.closed == '1' or t.removed == '1' then return 'closed' end
  if contest_order(name) then return 'contest_running' end
  if t.settings ~= args.old_settings then return 'changed' end
  if not may_start_game(name) then return 'too_fast' end
  args.terms.number = call('HINCRBY', key('table', name), 'game', 1)
  call('HSET', key('table', name), 'contest', cjson.encode(args.terms))
  announce(name, {what = 'contest'})
end)
