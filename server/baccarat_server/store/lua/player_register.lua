-- uses: allowance, grants
-- Returns the new balance's version, or nothing if this address has made too many players.
local player, newcomers = args.player, key('newcomers', args.address)
if call('HEXISTS', key('players'), player) == 1 then return read_account('', player).version end
if not is_allowed(newcomers, args.per_minute) then return false end
call('HSET', key('players'), player, args.profile)
call('HSET', key('tokens'), args.token, player)
call('SADD', key('online', args.process), player)
return grant('', player, args.balance, 'new_player').version
