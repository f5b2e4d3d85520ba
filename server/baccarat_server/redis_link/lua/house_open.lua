#!lua flags=allow-oom
-- Found the house, or give it a new epoch if writes may have been lost. Returns 1 for a new epoch.
--
-- `run` names a Redis process and `history` its line of replication. `resumed` is the feed's count
-- when this run began, and `risky` says that the run could lose writes when it ends.
local format, run, history, promoted, risky, seen_run = unpack(ARGV, 1, 6)
local seen_epoch, seen_count = tonumber(ARGV[7]), tonumber(ARGV[8])
local house_key, time = key('house'), now()
local epoch, count, last_run, last_history, was_risky, resumed =
  unpack(call('HMGET', house_key, 'epoch', 'feed', 'run', 'history', 'risky', 'resumed'))

local restarted = last_run ~= run
if restarted then resumed = count or 0 end
if restarted or last_history ~= history or (risky == '1' and was_risky ~= '1') then
  call('HSET', house_key, 'run', run, 'history', history, 'resumed', resumed or 0,
    'risky', not restarted and was_risky == '1' and 1 or risky)
end

if not epoch then
  call('HSET', house_key, 'format', format, 'founded', digits(time), 'epoch', digits(time))
  feed_append('tables', '')
  return 0
end

epoch = tonumber(epoch)
-- Others may have added to the feed since a restart, which would hide what it lost.
local kept = tonumber(seen_run ~= run and resumed or count)
local went_back = (promoted == '1' and last_history ~= history)
  or (restarted and (risky == '1' or was_risky == '1'))
  or seen_epoch > epoch or (seen_epoch == epoch and seen_count > kept)
if not went_back then return 0 end

call('HSET', house_key, 'epoch', digits(math.max(time, epoch + 1, seen_epoch + 1)))
feed_append('tables', '')
-- The seats are those of the past. Each process that is alive takes its own again.
for _, process in ipairs(call('ZRANGE', key('processes'), 0, -1)) do reap(process) end
return 1
