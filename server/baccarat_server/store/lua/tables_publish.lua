#!lua flags=allow-oom
-- uses: feed
-- Make these the config's tables, and mark its others as removed. Settings that were changed by an
-- order stay until the config's own for that table change.
for _, name in ipairs(call('HKEYS', key('leaders'))) do
  if call('HGET', key('table', name), 'source') == 'config' then
    call('HSET', key('table', name), 'removed', 1)
  end
end
for order, each in ipairs(args.tables) do
  local table_key = key('table', each.name)
  call('HSET', table_key, 'source', 'config', 'removed', 0, 'order', order)
  if call('HGET', table_key, 'configured') ~= each.settings then
    call('HSET', table_key, 'configured', each.settings, 'settings', each.settings)
    call('HDEL', table_key, 'invite')
  end
  call('HSETNX', table_key, 'pass_key', each.pass_key)
  call('HSETNX', key('leaders'), each.name, 'new')
end
feed_append('tables')
