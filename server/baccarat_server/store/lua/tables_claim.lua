#!lua flags=allow-oom
-- Returns how many tables were taken over, and then every table that this process leads.
local process = ARGV[1]
hold_lease(process, ARGV[2])
local reply, leaders = {0}, call('HGETALL', key('leaders'))
for i = 1, #leaders, 2 do
  local name, leader = leaders[i], leaders[i + 1]
  if leader == process then
    reply[#reply + 1] = name
  elseif not call('ZSCORE', key('processes'), leader) then
    call('HSET', key('leaders'), name, process)
    reply[#reply + 1] = name
    if leader ~= 'new' then reply[1] = reply[1] + 1 end
  end
end
return reply
