-- Apply a numbered batch of a restore. After the number, ARGV is for each command its name, its
-- key, how many arguments follow, and those. Returns nothing if the house is no longer ours.
local restore, number = ARGV[1], ARGV[2]
local house = call('HMGET', key('house'), 'restoring', 'batch')
if house[1] ~= restore then return false end
if house[2] == number then return 1 end
call('HSET', key('house'), 'batch', number)
local i = 3
while i <= #ARGV do
  local last = i + 2 + ARGV[i + 2]
  call(ARGV[i], prefix .. ARGV[i + 1], unpack(ARGV, i + 3, last))
  i = last + 1
end
return 1
