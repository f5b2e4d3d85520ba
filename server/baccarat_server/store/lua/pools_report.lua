#!lua flags=allow-oom
-- uses: feed, leases, seats
-- Store a process's audience at some tables, and name the tables whose pools have changed.
local process = args.process
hold_lease(process)
for _, audience in ipairs(args.audiences) do
  local name = audience.table
  call(audience.has_person and 'SADD' or 'SREM', key('attended', process), name)
  if audience.spectators == 0 then
    call('HDEL', key('watchers', name), process)
    call('SREM', key('seats', process), name .. ' *')
  else
    call('HSET', key('watchers', name), process, audience.spectators)
    call('SADD', key('seats', process), name .. ' *')
    wake_if_idle(name)
  end
end
if #args.changed > 0 then feed_append('pools_changed', {tables = args.changed}) end
