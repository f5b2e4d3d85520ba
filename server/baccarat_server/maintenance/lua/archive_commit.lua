#!lua flags=allow-oom
-- Put a checkpoint in use, if the house is as it was when that was begun. Returns 1 if it is in use.
local house = fields(key('house'), 'epoch', 'checkpoint', 'restoring')
if house.checkpoint == args.checkpoint then return 1 end
if tonumber(house.epoch) ~= args.epoch or (house.checkpoint or '') ~= args.previous then return 0 end
if house.restoring or call('XLEN', key('checkpoint', args.checkpoint)) ~= args.pages then return 0 end
call('HSET', key('house'), 'checkpoint', args.checkpoint, 'archived', digits(args.archived))
for name, boundary in pairs(args.boundaries) do
  call('HSET', key('table', name), 'archived', digits(boundary.archived),
    'history_from', boundary.history_from, 'first_shoe', digits(boundary.first_shoe))
end
return 1
