-- uses: contests, entrants, orders
return order(function(name)
  local player, chips = args.player, contest_in_play(name) and contest_chips(name)
  if not chips then return 'no_contest' end
  if not is_guest(name, player) then return 'not_a_guest' end
  local wallet = call('HGET', key('table', name), 'wallet')
  if read_account(wallet, player) then return nil end
  local version = enter(name, wallet, {player}, chips)
  feed_append('news', {origin = '', player = player, message = {
    type = 'balance', balance = chips, balance_version = version, purse = name,
  }})
  announce(name, {what = 'entrant', player_id = player})
end)
