#!lua flags=no-writes
-- uses: controls
local player, tables = args.player, {}
local visits = call('ZREVRANGE', key('visited', player), 0, -1, 'WITHSCORES')
for i = 1, #visits, 2 do
  local name = visits[i]
  local t = controls(name)
  if t.settings_json and call('HEXISTS', key('guests', name), player) == 1 then
    local title = cjson.decode(t.settings_json).title
    table.insert(tables, {
      table = name, title = type(title) == 'string' and title or name, owned = t.owner == player,
      closed = t.removed or t.closed, players = call('HLEN', key('present', name)),
      at = tonumber(visits[i + 1]),
    })
  end
end
return reply(tables)
