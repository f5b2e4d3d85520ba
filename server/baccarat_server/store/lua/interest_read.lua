#!lua flags=no-writes
-- uses: leases
local tables = {}
for _, process in ipairs(live_processes()) do
  for _, name in ipairs(call('SMEMBERS', key('attended', process))) do table.insert(tables, name) end
end
return reply{tables = tables, lobby = call('EXISTS', key('lobby')) == 1}
