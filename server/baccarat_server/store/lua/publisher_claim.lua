#!lua flags=allow-oom
-- uses: leases
-- Returns the house's MQTT identity if this process is, or has now become, the publisher.
local process = args.process
hold_lease(process)
local holder = call('HGET', key('publisher'), 'process')
if holder ~= process then
  if holder and call('ZSCORE', key('processes'), holder) then return false end
  call('HSET', key('publisher'), 'process', process)
  call('HSETNX', key('publisher'), 'identity', process)
end
return call('HGET', key('publisher'), 'identity')
