#!lua flags=allow-oom
-- Found the house, or give it a new epoch if writes may have been lost. Returns 1 for a new epoch.
local format, run, history, promoted, restart_may_lose = unpack(ARGV, 1, 5)
local seen_epoch, seen_count = tonumber(ARGV[6]), tonumber(ARGV[7])
local house = call('HMGET', key('house'), 'epoch', 'run', 'history', 'feed')
local time = now()

if not house[1] then
  call('HSET', key('house'), 'format', format, 'founded', digits(time), 'epoch', digits(time),
    'run', run, 'history', history)
  feed_append('tables', '')
  return 0
end

local epoch = tonumber(house[1])
local went_back = (promoted == '1' and house[3] ~= history)
  or (restart_may_lose == '1' and house[2] ~= run)
  or seen_epoch > epoch or (seen_epoch == epoch and seen_count > tonumber(house[4]))
if house[2] ~= run or house[3] ~= history then
  call('HSET', key('house'), 'run', run, 'history', history)
end
if went_back then
  call('HSET', key('house'), 'epoch', digits(math.max(time, epoch + 1, seen_epoch + 1)))
  feed_append('tables', '')
end
return went_back and 1 or 0
