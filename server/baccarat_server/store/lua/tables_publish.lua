#!lua flags=allow-oom
-- uses: feed
-- Make these the tables that come from `source`, and mark its others as removed. If one of the
-- names is another source's, change nothing and return that name.
for _, each in ipairs(args.tables) do
  local source = call('HGET', key('table', each.name), 'source')
  if source and source ~= args.source then return each.name end
end
for _, name in ipairs(call('HKEYS', key('leaders'))) do
  if call('HGET', key('table', name), 'source') == args.source then
    call('HSET', key('table', name), 'removed', 1)
  end
end
for order, each in ipairs(args.tables) do
  call('HSET', key('table', each.name), 'source', args.source, 'removed', 0, 'order', order,
    'settings', each.settings)
  call('HSETNX', key('leaders'), each.name, 'new')
end
feed_append('tables')
