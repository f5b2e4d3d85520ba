#!lua flags=allow-oom
-- uses: dealing, contests, orders, quotas
-- Set some of a table's fields, if its settings are still those that were read.
return order(function(name)
  local table_key, set = key('table', name), args.set
  local t = fields(table_key, 'settings', 'source', 'owner', 'closed', 'game', 'dealer_id')
  if t.settings ~= args.old_settings then return 'changed' end
  if args.changes_rules and contest_order(name) then return 'contest_running' end
  local is_players, is_open = t.source == 'player', t.closed ~= '1'
  if set.dealer_id then
    if not (set.owner or t.owner) then return 'no_owner' end
    if not is_guest(name, set.dealer_id) then return 'not_a_guest' end
  end
  local new_dealer = set.dealer_id or (not t.dealer_id and set.owner)
  if new_dealer and has_interest(name, new_dealer) then return 'dealer_has_stakes' end
  if set.owner then
    if not is_guest(name, set.owner) then return 'not_a_guest' end
    if cjson.decode(call('HGET', key('players'), set.owner)).bot then return 'bot_owner' end
    if is_players and is_open and args.limits and is_player_full(set.owner) then return 'heir_full' end
  end
  local reopens, owner = is_players and set.closed == '0', set.owner or t.owner
  local refusal = reopens and refuse_opening(owner)
  if refusal then return refusal end

  for field, value in pairs(set) do call('HSET', table_key, field, value) end
  if (set.dealer_id or t.dealer_id) == owner then
    call('HDEL', table_key, 'dealer_id')
  end
  if reopens then count_as_open(name, owner) end
  if set.closed == '1' then call('ZREM', key('open'), name) end
  if set.owner then note_visit(set.owner, name) end
  for _, news in ipairs(args.announcements) do announce(name, news) end
  -- An owner never has the house's chips to give.
  if set.owner and not t.game then
    call('HSET', table_key, 'game', 1)
    announce(name, {what = 'new_game'})
  end
end)
