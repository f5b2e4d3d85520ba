-- uses: clock, cutters, deal, feed, squeezers
-- A seat is named "table player". A process's set has those that it holds, and "table *" where it
-- has spectators. `graces` has the steady time until which each dropped player's seat is kept.
local GRACE_MS, GRACES_ENDED_AT_ONCE = 10000, 1000

local function grace_end()
  return digits(steady(now()) + GRACE_MS)
end

local function wake_if_idle(name)
  if call('HGET', key('table', name), 'phase') == 'idle' then nudge(name) end
end

-- Returns whether the player was away.
local function end_grace(name, player)
  call('ZREM', key('graces'), name .. ' ' .. player)
  return call('SREM', key('away', name), player) == 1
end

local function hold_seat(process, name, player)
  if call('SADD', key('seats', process), name .. ' ' .. player) == 1 then
    call('HINCRBY', key('present', name), player, 1)
    end_grace(name, player)
  end
end

-- One process lets go of a seat. If no other holds it, it is kept until `ends`.
local function drop_seat(process, name, player, ends)
  set_can_cut(process, name, player, false)
  set_can_squeeze(process, name, player, false)
  if call('HINCRBY', key('present', name), player, -1) <= 0 then
    call('SADD', key('away', name), player)
    call('ZADD', key('graces'), ends, name .. ' ' .. player)
  end
end

local function free_seat_if_away(name, player)
  if end_grace(name, player) then
    call('HDEL', key('present', name), player)
    call('SREM', key('ready', name), player)
  end
end

-- Apply `change` to each of these seats, and tell their tables.
local function change_seats(seats, change)
  local tables, seen = {}, {}
  for _, seat in ipairs(seats) do
    local name, player = seat:match('^(%S+) (%S+)$')
    change(name, player)
    if not seen[name] then seen[name], tables[#tables + 1] = true, name end
  end
  for _, name in ipairs(tables) do
    if all_ready(name) then nudge(name) end
  end
  if #tables > 0 then feed_append('pools_changed', {tables = tables}) end
end

local function drop_all_seats(process)
  local ends = grace_end()
  change_seats(call('SMEMBERS', key('seats', process)), function(name, player)
    if player == '*' then
      call('HDEL', key('watchers', name), process)
    else
      drop_seat(process, name, player, ends)
    end
  end)
  call('UNLINK', key('seats', process), key('online', process), key('attended', process))
end

local function free_seats_past_grace(time)
  local due = digits(steady(time))
  local seats = call('ZRANGEBYSCORE', key('graces'), 0, due, 'LIMIT', 0, GRACES_ENDED_AT_ONCE)
  change_seats(seats, free_seat_if_away)
end
