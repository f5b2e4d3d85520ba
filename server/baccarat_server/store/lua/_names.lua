local function name_of(player)
  local profile = call('HGET', key('players'), player)
  return profile and cjson.decode(profile).name
end
