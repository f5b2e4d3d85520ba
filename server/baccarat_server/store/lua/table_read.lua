#!lua flags=no-writes
local t = fields(key('table', args.table), 'order', 'removed', 'settings', 'view', 'phase')
if not t.phase or t.phase == 'closed' then return false end
return reply{
  order = t.removed ~= '1' and tonumber(t.order) or 0, settings = t.settings, view = t.view,
  tail = call('LRANGE', key('tail', args.table), 0, -1),
}
