#!lua flags=allow-oom
-- uses: presence, wallets
local player = call('HGET', key('tokens'), args.token)
if not player then return false end
local account = read_account('', player)
return reply{
  player = player, name = cjson.decode(call('HGET', key('players'), player)).name,
  balance = account.balance, version = account.version, roaming = go_online(args.process, player),
}
