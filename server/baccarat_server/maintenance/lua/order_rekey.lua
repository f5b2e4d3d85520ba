#!lua flags=allow-oom
-- uses: feed, profiles
-- Replace a player's profile and token, if the profile is still the one read. Either token may be
-- empty. Returns 1 if the new profile is in place.
local player = args.player
local profile = call('HGET', key('players'), player)
if profile == args.new_profile then return 1 end
if profile ~= args.old_profile then return 0 end
revise_profile(player, args.new_profile)
if args.new_token ~= '' then call('HSET', key('tokens'), args.new_token, player) end
if args.old_token ~= '' then
  call('HDEL', key('tokens'), args.old_token)
  feed_append('revoked', {player = player, token = args.old_token})
end
return 1
