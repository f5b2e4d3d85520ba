-- uses: allowance, feed, profiles
-- Returns 1 if the player has the name, or nothing if they have changed it too often.
local player = args.player
local profile = cjson.decode(call('HGET', key('players'), player))
if profile.name == args.name then return 1 end
if not is_allowed(key('renames', player), args.per_minute) then return false end
profile.name = args.name
revise_profile(player, cjson.encode(profile))
feed_append('news', {
  origin = args.process, player = player, message = {type = 'renamed', name = args.name},
})
return 1
