#!lua flags=allow-oom
-- together: arrivals
-- uses: online, wallets
local player = call('HGET', key('tokens'), args.token)
if not player then return false end
local account = read_account('', player)
local profile = cjson.decode(call('HGET', key('players'), player))
return reply{
  player = player, name = profile.name, bot = profile.bot,
  balance = account.balance, version = account.version, roaming = go_online(args.process, player),
}
