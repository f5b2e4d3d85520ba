#!lua flags=allow-oom
-- Put a checkpoint in use, if the house is as it was when that was begun. Returns 1 if it is in use.
-- After the fixed arguments, ARGV is each table and its store.checkpoints.Boundary.
local checkpoint, pages, entry, epoch, previous = unpack(ARGV, 1, 5)
local house = call('HMGET', key('house'), 'epoch', 'checkpoint', 'restoring')
if house[2] == checkpoint then return 1 end
if house[1] ~= epoch or (house[2] or '') ~= previous or house[3] then return 0 end
if call('XLEN', key('checkpoint', checkpoint)) ~= tonumber(pages) then return 0 end
call('HSET', key('house'), 'checkpoint', checkpoint, 'archived', entry)
for i = 6, #ARGV, 4 do
  call('HSET', key('table', ARGV[i]), 'archived', ARGV[i + 1], 'history_from', ARGV[i + 2],
    'first_shoe', ARGV[i + 3])
end
return 1
