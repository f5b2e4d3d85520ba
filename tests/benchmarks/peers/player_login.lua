-- KEYS: tokens, names, accounts. ARGV: the token's hash, then a new player's name and balance.
-- Returns the player's id, or nil for an unknown token.
if not ARGV[2] then return redis.call('HGET', KEYS[1], ARGV[1]) end
local player = tostring(redis.call('HLEN', KEYS[2]) + 1)
redis.call('HSET', KEYS[1], ARGV[1], player)
redis.call('HSET', KEYS[2], player, ARGV[2])
redis.call('HSET', KEYS[3], player, struct.pack('i8i8', ARGV[3], 1))
return player
