-- uses: names
-- `cutters` is the queue of those who can cut, as "player process". Whoever is asked goes last.
local function send_to_back(name, member)
  local last = call('ZRANGE', key('cutters', name), -1, -1, 'WITHSCORES')[2]
  call('ZADD', key('cutters', name), digits(tonumber(last or 0) + 1), member)
end

local function set_can_cut(process, name, player, can_cut)
  local member = player .. ' ' .. process
  if not can_cut then
    call('ZREM', key('cutters', name), member)
  elseif not call('ZSCORE', key('cutters', name), member) then
    send_to_back(name, member)
  end
end

-- As table.state.Cutter.
local function next_cutter(name)
  local member = call('ZRANGE', key('cutters', name), 0, 0)[1]
  if not member then return nil end
  local player = member:match('^%S+')
  return {player_id = player, name = name_of(player)}
end

local function await_cut(name, shoe, player)
  call('HSET', key('table', name), 'cut_shoe', digits(shoe), 'cutter', player)
  call('HDEL', key('table', name), 'entropy')
  -- A player who is here through several processes still has one turn.
  for _, process in ipairs(call('ZRANGE', key('processes'), 0, -1)) do
    local member = player .. ' ' .. process
    if call('ZSCORE', key('cutters', name), member) then send_to_back(name, member) end
  end
end
