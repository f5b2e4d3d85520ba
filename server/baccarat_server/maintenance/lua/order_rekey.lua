#!lua flags=allow-oom
-- uses: feed, profiles
-- Replace a player's token. The old one or the new may be empty.
local player = args.player
local profile = cjson.decode(call('HGET', key('players'), player))
local old_token = profile.token
if old_token == args.token then return end
profile.token = args.token
revise_profile(player, cjson.encode(profile))
if args.token ~= '' then call('HSET', key('tokens'), args.token, player) end
if old_token ~= '' then
  call('HDEL', key('tokens'), old_token)
  feed_append('revoked', {player = player, token = old_token})
end
