#!lua flags=no-writes
local process, name = ARGV[1], ARGV[2]
if not leads(process, name) then return false end
local t = call('HMGET', key('table', name), 'notes', 'view')
local tail = call('LRANGE', key('tail', name), 0, -1)
return {facts(name), t[1], call('HGET', key('secrets'), name), t[2], tail}
