#!lua flags=no-writes
-- uses: controls
local t = fields(key('table', args.table), 'settings', 'invite')
return t.settings and reply{controls = controls(args.table), invite = t.invite} or false
