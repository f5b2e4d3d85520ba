#!lua flags=allow-oom
-- uses: migration
-- Each table comes to name its source, its wallet and its phase.
local function phase_of(name, t)
  if t.closed == '1' then return 'closed' end
  if t.idle == '1' then return 'idle' end
  if t.closes_at ~= '0' then return 'betting' end
  local outcome = call('XRANGE', key('history', name), t.round, t.round, 'COUNT', 1)[1]
  return outcome and 'settling' or 'dealing'
end

return migrate(key('lane'), function()
  for _, name in ipairs(call('HKEYS', key('leaders'))) do
    local table_key = key('table', name)
    local t = fields(table_key, 'order', 'purse', 'idle', 'closed', 'closes_at', 'round')
    call('HSET', table_key, 'source', 'config', 'removed', t.order == '0' and 1 or 0)
    if t.round then call('HSET', table_key, 'wallet', t.purse, 'phase', phase_of(name, t)) end
    call('HDEL', table_key, 'purse', 'idle', 'closed')
  end
end)
