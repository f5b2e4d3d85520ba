-- `open` has each player's table that is open, with when it was last in use. `visited` has a
-- player's private tables, and `started` those that an address has started.
local MOST_VISITS, DAY_MS = 100, 86400000

local function owns_open(player, name)
  return call('ZSCORE', key('open'), name) and call('HGET', key('table', name), 'owner') == player
end

local function note_visit(player, name)
  local visited = key('visited', player)
  call('ZADD', visited, digits(now()), name)
  if call('ZCARD', visited) <= MOST_VISITS then return end
  for _, oldest in ipairs(call('ZRANGE', visited, 0, -1)) do
    if not owns_open(player, oldest) then return call('ZREM', visited, oldest) end
  end
end

local function is_player_full(player)
  local count = 0
  for _, name in ipairs(call('ZRANGE', key('visited', player), 0, -1)) do
    if owns_open(player, name) then count = count + 1 end
  end
  return count >= args.limits.per_player
end

-- A table counts against an address while it is open, and for a day at least.
local function is_address_full(address)
  local started = key('started', address)
  for _, name in ipairs(call('ZRANGEBYSCORE', started, '-inf', digits(now() - DAY_MS))) do
    if not call('ZSCORE', key('open'), name) then call('ZREM', started, name) end
  end
  return call('ZCARD', started) >= args.limits.per_address
end

-- Why this player, at `args.address` if that is limited, may not open another table.
local function refuse_opening(player)
  if not args.limits then return nil end
  if is_player_full(player) then return 'player_full' end
  if args.address and is_address_full(args.address) then return 'address_full' end
  if call('ZCARD', key('open')) >= args.limits.in_house then return 'house_full' end
end

local function count_as_open(name, owner)
  call('ZADD', key('open'), digits(now()), name)
  note_visit(owner, name)
  if args.address then call('ZADD', key('started', args.address), digits(now()), name) end
end
