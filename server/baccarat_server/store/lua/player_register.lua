-- Returns the new balance's version, or nothing if this address has made too many players.
local process, player, token, profile, balance, address = unpack(ARGV, 1, 6)
local per_minute = tonumber(ARGV[7])
if call('HEXISTS', key('players'), player) == 1 then return (select(2, read_account('', player))) end
if per_minute > 0 then
  if tonumber(call('GET', key('newcomers', address)) or 0) >= per_minute then return false end
  if call('INCR', key('newcomers', address)) == 1 then
    call('EXPIRE', key('newcomers', address), 60)
  end
end
call('HSET', key('players'), player, profile)
call('HSET', key('tokens'), token, player)
call('SADD', key('online', process), player)
return (select(2, grant('', player, tonumber(balance), 'new_player')))
