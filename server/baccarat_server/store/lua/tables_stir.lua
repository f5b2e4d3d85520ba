#!lua flags=allow-oom
-- After the stirred tables, ARGV is pairs of a table and this process's spectators there.
local process = ARGV[1]
hold_lease(process, ARGV[2])
for i = 4, #ARGV, 2 do
  local name, count = ARGV[i], ARGV[i + 1]
  if count == '0' then
    call('HDEL', key('watchers', name), process)
    call('SREM', key('seats', process), name .. ' *')
  else
    call('HSET', key('watchers', name), process, count)
    call('SADD', key('seats', process), name .. ' *')
    wake_if_idle(name)
  end
end
feed_append('stirred', ARGV[3])
