#!lua flags=allow-oom
-- uses: orders, seats
return order(function(name)
  local player = args.player
  if not name_of(player) then return 'unknown_player' end
  if call('HGET', key('table', name), 'owner') == player then return 'own_ban' end
  if call('HEXISTS', key('banned', name), player) == 1 then return nil end
  local had_come = call('HDEL', key('guests', name), player) + call('ZREM', key('knocks', name), player)
  call('HSET', key('banned', name), player, had_come > 0 and '' or 'stranger')
  if call('HGET', key('table', name), 'dealer_id') == player then
    call('HDEL', key('table', name), 'dealer_id')
  end
  free_seat_if_away(name, player)
  announce(name, {what = 'banned', player_id = player})
end)
