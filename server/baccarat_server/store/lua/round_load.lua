#!lua flags=no-writes
-- uses: facts
local name = args.table
if not leads(args.process, name) then return false end
local t = fields(key('table', name), 'phase', 'notes', 'view')
t.secret, t.tail = call('HGET', key('secrets'), name), call('LRANGE', key('tail', name), 0, -1)
return reply{facts = reply(facts(name)), saved = t.phase and t}
