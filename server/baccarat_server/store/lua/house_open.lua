#!lua flags=allow-oom
-- uses: clock, feed, lease_end
-- Found the house, or give it a new epoch if writes may have been lost. Returns 1 for a new epoch.
--
-- `run` names a Redis process and `history` its line of replication. `resumed` is the feed's count
-- when this run began, and `risky` says that the run could lose writes when it ends.
local house_key, time = key('house'), steady(now())
local house = fields(house_key, 'epoch', 'feed', 'run', 'history', 'risky', 'resumed')

local restarted, was_risky = house.run ~= args.run, house.risky == '1'
local resumed = restarted and (house.feed or 0) or house.resumed or 0
if restarted or house.history ~= args.history or (args.risky and not was_risky) then
  local risky = args.risky or (was_risky and not restarted)
  call('HSET', house_key, 'run', args.run, 'history', args.history, 'resumed', resumed,
    'risky', risky and 1 or 0)
end

if not house.epoch then
  call('HSET', house_key, 'format', args.format, 'founded', digits(time), 'epoch', digits(time))
  feed_append('tables')
  return 0
end

local epoch = tonumber(house.epoch)
-- Others may have added to the feed since a restart, which would hide what it lost.
local kept = tonumber(args.seen_run ~= args.run and resumed or house.feed)
local went_back = (args.promoted and house.history ~= args.history)
  or (restarted and (args.risky or was_risky))
  or args.seen_epoch > epoch or (args.seen_epoch == epoch and args.seen_count > kept)
if not went_back then return 0 end

call('HSET', house_key, 'epoch', digits(math.max(time, epoch + 1, args.seen_epoch + 1)))
feed_append('tables')
-- The seats are those of the past. Each process that is alive takes its own again.
for _, process in ipairs(call('ZRANGE', key('processes'), 0, -1)) do end_lease(process) end
return 1
