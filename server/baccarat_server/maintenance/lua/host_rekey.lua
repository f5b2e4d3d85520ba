#!lua flags=allow-oom
-- Replace a player's profile and token, if the profile is still the one read. Either token may be
-- empty. Returns 1 if the new profile is in place.
local player, old_profile, new_profile, old_token, new_token = unpack(ARGV)
local profile = call('HGET', key('players'), player)
if profile == new_profile then return 1 end
if profile ~= old_profile then return 0 end
call('HSET', key('players'), player, new_profile)
if new_token ~= '' then call('HSET', key('tokens'), new_token, player) end
if old_token ~= '' then
  call('HDEL', key('tokens'), old_token)
  feed_append('revoked', player .. ' ' .. old_token)
end
-- The ledger does not show this change, so a backup in progress looks here.
call('ZADD', key('revocations'), digits(next_ledger_entry()), player)
return 1
