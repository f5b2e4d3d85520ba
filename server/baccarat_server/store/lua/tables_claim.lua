#!lua flags=allow-oom
-- uses: leases
-- Lead each of these tables, or of all, that is awake and has no leader.
local process, leaders = args.process, {}
hold_lease(process)
if args.tables then
  for _, name in ipairs(args.tables) do
    table.insert(leaders, name)
    table.insert(leaders, call('HGET', key('leaders'), name) or 'asleep')
  end
else
  leaders = call('HGETALL', key('leaders'))
end
local tables, inherited = {}, 0
for i = 1, #leaders, 2 do
  local name, leader = leaders[i], leaders[i + 1]
  if leader == process then
    tables[#tables + 1] = name
  elseif leader ~= 'asleep' and not call('ZSCORE', key('processes'), leader) then
    call('HSET', key('leaders'), name, process)
    tables[#tables + 1] = name
    if leader ~= 'new' then inherited = inherited + 1 end
  end
end
return reply{tables = tables, inherited = inherited}
