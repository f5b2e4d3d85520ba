-- uses: orders
-- Answer a knock, or let a banned player back in. The operator may let in anyone.
return order(function(name)
  local player = args.player
  if not name_of(player) then return 'unknown_player' end
  local asked = call('ZSCORE', key('knocks', name), player)
  local banned = call('HGET', key('banned', name), player)
  if not args.allow then
    if not asked then return nil end
  elseif args.by and not asked and not banned then
    return call('HEXISTS', key('guests', name), player) == 0 and 'not_a_guest'
  elseif args.by and banned == 'stranger' then
    -- As a guest they could be handed a table that they never asked to join.
    call('HDEL', key('banned', name), player)
    return announce(name, {what = 'admitted', player_id = player})
  else
    call('HSET', key('guests', name), player, '')
    call('HDEL', key('banned', name), player)
    announce(name, {what = 'admitted', player_id = player})
  end
  call('ZREM', key('knocks', name), player)
  feed_append('news', {origin = '', player = player, message = {
    type = 'knock_answered', table = name, allowed = args.allow,
  }})
end)
