#!lua flags=allow-oom
-- uses: feed, leases, presence
-- Store a process's counts of spectators, by table, and name the tables whose pools have changed.
local process = args.process
hold_lease(process)
for name, count in pairs(args.spectators) do
  if count == 0 then
    call('HDEL', key('watchers', name), process)
    call('SREM', key('seats', process), name .. ' *')
  else
    call('HSET', key('watchers', name), process, count)
    call('SADD', key('seats', process), name .. ' *')
    wake_if_idle(name)
  end
end
feed_append('pools_changed', {tables = args.changed})
