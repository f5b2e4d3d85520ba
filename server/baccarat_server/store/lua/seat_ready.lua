#!lua flags=allow-oom
-- uses: clock, deal, feed
-- Press Deal. Returns 0 if this round's window is not open.
local name, player = args.table, args.player
local t = fields(key('table', name), 'round', 'closes_at', 'set_back')
if tonumber(t.round) ~= args.round or not is_before_deadline(t, now()) then return 0 end
-- Only those present may be in the set, because all_ready compares counts.
local is_present = call('HEXISTS', key('present', name), player) == 1
if is_present and call('SADD', key('ready', name), player) == 1 then
  if all_ready(name) then nudge(name) else call('SADD', key('awaiting'), name) end
end
return 1
