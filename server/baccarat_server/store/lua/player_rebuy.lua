local process, request, player, purse = unpack(ARGV, 1, 4)
local below, up_to = tonumber(ARGV[5]), tonumber(ARGV[6])
local balance, version, staked = read_account(purse, player)
if not balance then return {'unknown', 0, 0} end
if call('EXISTS', key('done', request)) == 1 then return {'ok', balance, version} end
if balance >= math.min(below, up_to) then return {'solvent', 0, 0} end
if staked > 0 then return {'staked', 0, 0} end
call('SET', key('done', request), '', 'EX', REMEMBER_SECONDS)
balance, version = grant(purse, player, up_to - balance, 'rebuy')
announce_balance(process, purse, player, balance, version)
return {'ok', balance, version}
