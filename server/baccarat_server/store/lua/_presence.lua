-- `present` has each player with a seat, and how many processes hold it for them. Where that is
-- none, the player has dropped out and is also in `away`.
local function count_spectators(name)
  local total = 0
  for _, count in ipairs(call('HVALS', key('watchers', name))) do total = total + count end
  return total
end

local function is_occupied(name)
  return call('HLEN', key('present', name)) > call('SCARD', key('away', name))
    or call('EXISTS', key('watchers', name)) == 1
end
