#!lua flags=allow-oom
-- uses: feed
-- Store the cut that the table is waiting for. Returns why not, or nothing.
local name = args.table
local t = fields(key('table', name), 'phase', 'cut_shoe', 'cutter', 'entropy')
if tonumber(t.cut_shoe) ~= args.shoe or t.cutter ~= args.player then return 'not_asked' end
if t.entropy then return t.entropy ~= args.entropy and 'made' end
if t.phase ~= 'cutting' then return 'late' end
call('HSET', key('table', name), 'entropy', args.entropy)
nudge(name)
return false
