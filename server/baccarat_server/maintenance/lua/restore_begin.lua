#!lua flags=allow-oom
-- uses: leases
-- Close the house to servers, or say why not. Only the highest epoch so far is left in `house`:
-- without `founded` no script can move money.
local house = fields(key('house'), 'epoch', 'restoring')
if house.restoring == args.restore then return 'ok' end
if #live_processes() > 0 then return 'served' end
if house.epoch and not house.restoring and not args.replace then return 'occupied' end
call('UNLINK', key('house'), key('processes'), key('feed'))
call('HSET', key('house'), 'restoring', args.restore, 'epoch', house.epoch or 0)
return 'ok'
