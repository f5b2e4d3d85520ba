-- KEYS: as for a bet. ARGV: player. Returns {balance, version, rev, stakes as JSON}.
local balance, version = struct.unpack('i8i8', redis.call('HGET', KEYS[3], ARGV[1]))
local position = redis.call('HGET', KEYS[2], ARGV[1])
if not position then return {balance, version, 0, '{}'} end
local rev, _, stakes = struct.unpack('i4i8s', position)
return {balance, version, rev, stakes}
