#!lua flags=allow-oom
-- Open the restored house under a new epoch, which is returned. After the least epoch, ARGV is the
-- fields of `house`. Returns nothing if a server or another restore has been here meanwhile.
local restore, least = ARGV[1], tonumber(ARGV[2])
local house = call('HMGET', key('house'), 'restoring', 'epoch', 'restored')
if house[3] == restore then return tonumber(house[2]) end
if house[1] ~= restore or call('EXISTS', key('processes'), key('feed')) > 0 then return false end
local epoch = math.max(now(), tonumber(house[2]), least) + 1
for _, name in ipairs(call('HKEYS', key('leaders'))) do call('HSET', key('leaders'), name, 'new') end
call('DEL', key('house'))
call('HSET', key('house'), unpack(ARGV, 3))
call('HSET', key('house'), 'epoch', digits(epoch), 'restored', restore)
feed_append('tables', '')
return epoch
