#!lua flags=allow-oom
-- uses: facts
local name = args.table
if not leads(args.process, name, args.seq) then return end
if tonumber(call('HGET', key('table', name), 'nudges') or 0) ~= args.nudges then return end
call('HSET', key('leaders'), name, 'asleep')
call('ZADD', key('open'), 'XX', digits(now()), name)
