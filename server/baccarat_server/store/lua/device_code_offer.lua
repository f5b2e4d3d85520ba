-- A player has one code at a time. Returns when it expires.
local offer = key('device_code', args.player)
call('HSET', offer, 'digest', args.digest, 'masked', args.masked)
call('EXPIRE', offer, args.seconds)
return now() + 1000 * args.seconds
