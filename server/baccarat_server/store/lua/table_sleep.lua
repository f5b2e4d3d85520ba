#!lua flags=allow-oom
-- uses: facts
local name = args.table
if call('HGET', key('leaders'), name) == 'asleep' then return 1 end
if not leads(args.process, name, args.seq) then return 0 end
if tonumber(call('HGET', key('table', name), 'nudges') or 0) ~= args.nudges then return 0 end
call('HSET', key('leaders'), name, 'asleep')
call('ZADD', key('open'), 'XX', digits(now()), name)
return 1
