#!lua flags=allow-oom
-- uses: feed
-- Note that the squeezer has turned their card. Returns 0 if it is not theirs to turn.
local name = args.table
local t = fields(key('table', name), 'phase', 'squeeze_turn', 'turned', 'turned_by')
if t.turned == args.card and t.turned_by == args.player then return 1 end
if t.phase ~= 'squeezing' or t.squeeze_turn ~= args.player .. ' ' .. args.card then return 0 end
call('HSET', key('table', name), 'turned', args.card, 'turned_by', args.player)
nudge(name)
return 1
