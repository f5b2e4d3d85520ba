#!lua flags=allow-oom
-- Close the house to servers, or say why not. Only the highest epoch so far is left in `house`:
-- without `founded` no script can move money.
local restore, replace = unpack(ARGV)
local house = call('HMGET', key('house'), 'epoch', 'restoring')
if house[2] == restore then return 'ok' end
if call('ZCOUNT', key('processes'), digits(now()), '+inf') > 0 then return 'served' end
if house[1] and not house[2] and replace == '0' then return 'occupied' end
call('UNLINK', key('house'), key('processes'), key('feed'))
call('HSET', key('house'), 'restoring', restore, 'epoch', house[1] or 0)
return 'ok'
