#!lua flags=allow-oom
-- uses: deal, feed
-- `awaiting` has the tables where some have pressed Deal. The player whom one waits for may stake
-- their last chips at another table, and a bet has no time to look for that.
local MOST_REVIEWED = 100
local awaiting = key('awaiting')
for _, name in ipairs(call('SRANDMEMBER', awaiting, MOST_REVIEWED)) do
  local t = fields(key('table', name), 'phase', 'wallet')
  if t.phase ~= 'betting' or t.wallet ~= '' then
    call('SREM', awaiting, name)
  elseif all_ready(name) then
    nudge(name)
  end
end
