-- uses: contests, grants, orders
return order(function(name)
  if contest_order(name) then return 'contest_running' end
  local player, amount = args.player, args.amount
  local wallet = wallet_at(name)
  if wallet == '' then return 'house_chips' end
  local account = read_account(wallet, player)
  if not account and not is_guest(name, player) then return 'not_a_guest' end
  local balance = (account and account.balance or starting_balance(name)) + amount
  if balance < 0 then return 'too_little' end
  if amount > 0 and balance > args.most then return 'too_much' end
  if not account then grant(wallet, player, starting_balance(name), 'new_player') end
  grant_and_tell('', wallet, player, amount, args.by and 'owner' or 'host')
  announce(name, {what = 'grant', player_id = player, amount = amount})
end)
