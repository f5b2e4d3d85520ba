#!lua flags=no-writes
-- uses: wallets
-- These players as a table's owner sees them. A restore may have left some without a profile.
local name, people = args.table, {}
local wallet = wallet_at(name)
for _, player in ipairs(args.players) do
  local profile, account = call('HGET', key('players'), player), read_account(wallet, player)
  if profile then
    profile = cjson.decode(profile)
    table.insert(people, {
      player_id = player, name = profile.name, bot = profile.bot,
      present = call('HEXISTS', key('present', name), player) == 1,
      banned = call('HEXISTS', key('banned', name), player) == 1,
      knocking = call('ZSCORE', key('knocks', name), player) ~= false,
      chips = account and account.balance + account.staked,
      net = tonumber(call('ZSCORE', results_key('standings', name, wallet), player) or 0),
      rebuys = tonumber(call('HGET', key('rebuys', wallet), player) or 0),
    })
  end
end
return reply(people)
