-- Returns the balance afterwards, or else why there was no grant.
local request, player, purse, amount = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local balance, version = read_account(purse, player)
if not balance then return 'unknown' end
if call('EXISTS', key('done', request)) == 1 then return balance end
if balance + amount > tonumber(ARGV[5]) then return 'too_much' end
call('SET', key('done', request), '', 'EX', REMEMBER_SECONDS)
balance, version = grant(purse, player, amount, 'host')
announce_balance('host', purse, player, balance, version)
return balance
