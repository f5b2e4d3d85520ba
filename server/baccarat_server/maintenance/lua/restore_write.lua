-- Apply a numbered batch of a restore. Returns nothing if the house is no longer ours.
local house = fields(key('house'), 'restoring', 'batch')
if house.restoring ~= args.restore then return false end
if tonumber(house.batch) == args.number then return 1 end
call('HSET', key('house'), 'batch', args.number)
for _, command in ipairs(args.commands) do
  call(command.name, prefix .. command.key, unpack(command.values))
end
return 1
