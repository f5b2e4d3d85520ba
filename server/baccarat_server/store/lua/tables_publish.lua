#!lua flags=allow-oom
-- ARGV is each table's name and settings. A table with order 0 is to be closed.
for _, name in ipairs(call('HKEYS', key('leaders'))) do
  call('HSET', key('table', name), 'order', 0)
end
for i = 1, #ARGV, 2 do
  call('HSET', key('table', ARGV[i]), 'order', (i + 1) / 2, 'settings', ARGV[i + 1])
  call('HSETNX', key('leaders'), ARGV[i], 'new')
end
feed_append('tables', '')
