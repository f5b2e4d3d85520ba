#!lua flags=allow-oom
-- uses: leases
-- Lead every table that has no leader.
local process = args.process
hold_lease(process)
local tables, inherited, leaders = {}, 0, call('HGETALL', key('leaders'))
for i = 1, #leaders, 2 do
  local name, leader = leaders[i], leaders[i + 1]
  if leader == process then
    tables[#tables + 1] = name
  elseif not call('ZSCORE', key('processes'), leader) then
    call('HSET', key('leaders'), name, process)
    tables[#tables + 1] = name
    if leader ~= 'new' then inherited = inherited + 1 end
  end
end
return reply{tables = tables, inherited = inherited}
