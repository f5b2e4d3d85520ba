#!lua flags=allow-oom
-- The masked token, if this is the player's code. It then lasts only long enough for a repeat.
local offer = key('device_code', args.player)
local stored = fields(offer, 'digest', 'masked')
if stored.digest ~= args.digest then return false end
call('EXPIRE', offer, args.seconds, 'LT')
return stored.masked
