-- uses: feed
-- `squeezers` has each player who can squeeze, with the processes through which they can.
local function squeezers_of(name)
  local t = fields(key('table', name), 'phase', 'squeezers')
  return (t.phase == 'squeezing' and t.squeezers or ''):gmatch('%S+')
end

local function set_can_squeeze(process, name, player, can_squeeze)
  local before = call('HGET', key('squeezers', name), player)
  local through = {can_squeeze and process or nil}
  for other in (before or ''):gmatch('%S+') do
    if other ~= process then through[#through + 1] = other end
  end
  if #through > 0 then
    call('HSET', key('squeezers', name), player, table.concat(through, ' '))
  elseif before then
    call('HDEL', key('squeezers', name), player)
    for squeezer in squeezers_of(name) do
      if squeezer == player then nudge(name) end
    end
  end
end

local function squeezers_here(name)
  local here = {}
  for player in squeezers_of(name) do
    if call('HEXISTS', key('squeezers', name), player) == 1 then here[#here + 1] = player end
  end
  return here
end

local function await_squeeze(name, squeeze)
  call('HSET', key('table', name), 'squeezers', squeeze.players, 'squeeze_turn', squeeze.turn)
end
