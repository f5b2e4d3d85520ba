#!lua flags=allow-oom
-- Press Deal. Returns 0 if this round's window is not open.
local name, round, player = unpack(ARGV)
local t = call('HMGET', key('table', name), 'round', 'closes_at')
if t[1] ~= round or now() >= tonumber(t[2]) then return 0 end
-- Only those present may be in the set, because all_ready compares counts.
if call('HEXISTS', key('present', name), player) == 1 then
  call('SADD', key('ready', name), player)
  if all_ready(name) then feed_append('nudge', name) end
end
return 1
