#!lua flags=allow-oom
-- Returns 1 if this process is, or has now become, the MQTT publisher.
local process = ARGV[1]
hold_lease(process, ARGV[2])
local holder = call('GET', key('publisher'))
if holder == process then return 1 end
if holder and call('ZSCORE', key('processes'), holder) then return 0 end
call('SET', key('publisher'), process)
return 1
