#!lua flags=allow-oom
-- uses: feed
-- Open the restored house under a new epoch. Returns nothing if a server or another restore has
-- been here meanwhile.
local house = fields(key('house'), 'restoring', 'epoch', 'restored')
if house.restored == args.restore then return 1 end
if house.restoring ~= args.restore then return false end
if call('EXISTS', key('processes'), key('feed')) > 0 then return false end
local steady = math.max(now(), args.taken_at) + (args.house.set_back or 0)
local epoch = math.max(steady, tonumber(house.epoch), tonumber(args.house.epoch)) + 1
local leaders = call('HGETALL', key('leaders'))
for i = 1, #leaders, 2 do
  if leaders[i + 1] ~= 'asleep' then call('HSET', key('leaders'), leaders[i], 'new') end
end
call('DEL', key('house'))
for field, value in pairs(args.house) do call('HSET', key('house'), field, value) end
call('HSET', key('house'), 'epoch', digits(epoch), 'restored', args.restore)
feed_append('tables')
return 1
