-- uses: feed

-- Whether the player is also logged in through another process. If so, every process is told.
local function go_online(process, player)
  call('SADD', key('online', process), player)
  for _, other in ipairs(call('ZRANGE', key('processes'), 0, -1)) do
    if other ~= process and call('SISMEMBER', key('online', other), player) == 1 then
      feed_append('roaming', {player = player})
      return true
    end
  end
  return false
end
