-- One bet. KEYS: table, the round's positions, accounts, ledger.
-- ARGV: player, round, rev, total staked, stakes as JSON.
-- Returns {balance, version}, or an error code.
local player, round, rev, total, stakes = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4], ARGV[5]

local old_rev, old_total, old_stakes = 0, 0, nil
local position = redis.call('HGET', KEYS[2], player)
if position then old_rev, old_total, old_stakes = struct.unpack('i4i8s', position) end
local balance, version = struct.unpack('i8i8', redis.call('HGET', KEYS[3], player))
if rev == old_rev and stakes == old_stakes then return {balance, version} end

local window, time = redis.call('HMGET', KEYS[1], 'round', 'closes_at'), redis.call('TIME')
if round ~= window[1] or time[1] * 1000 + time[2] / 1000 >= tonumber(window[2]) then
  return 'betting_closed'
end
if rev <= old_rev then return 'stale_bet' end
balance, version = balance + old_total - total, version + 1
if balance < 0 then return 'insufficient_funds' end

redis.call('HSET', KEYS[2], player, struct.pack('i4i8s', rev, total, stakes))
redis.call('HSET', KEYS[3], player, struct.pack('i8i8', balance, version))
redis.call('XADD', KEYS[4], '*', 'lines', cmsgpack.pack({{player, round, rev, stakes, balance}}))
return {balance, version}
