#!lua flags=no-writes
-- uses: controls, feed
local name = args.table
local t = fields(key('table', name), 'view', 'phase')
if not t.phase then return false end
return reply{
  controls = controls(name), closed = t.phase == 'closed', feed_position = feed_position(),
  view = t.view, tail = call('LRANGE', key('tail', name), 0, -1),
}
