#!lua flags=no-writes
local name = ARGV[1]
local t = call('HMGET', key('table', name), 'order', 'settings', 'view', 'closed')
if not t[3] or t[4] == '1' then return false end
return {t[1], t[2], t[3], call('LRANGE', key('tail', name), 0, -1)}
