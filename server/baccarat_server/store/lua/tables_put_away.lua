#!lua flags=allow-oom
-- uses: feed
-- Close some of the players' tables that nobody has opened for `unused_ms`.
local time = now()
local oldest = call('ZRANGEBYSCORE', key('open'), '-inf', digits(time - args.unused_ms), 'LIMIT', 0, args.most)
for _, name in ipairs(oldest) do
  if call('HGET', key('leaders'), name) == 'asleep' then
    call('HSET', key('table', name), 'closed', 1)
    call('ZREM', key('open'), name)
    nudge(name)
  else
    call('ZADD', key('open'), digits(time), name)
  end
end
