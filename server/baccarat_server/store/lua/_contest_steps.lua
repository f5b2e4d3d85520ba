-- uses: contests, dealing, entrants, feed
-- A contest's part of a table's step. `step.contest` has the contest's events in it.

local function was_called_off(name, step)
  local order = step.contest.starts and contest_order(name)
  return step.contest.starts and not (order and order.number == step.contest.starts)
end

-- Call it before the step's own wallet is stored.
local function take_contest_step(name, step)
  local table_key, contest = key('table', name), step.contest
  if call('HGET', table_key, 'wallet') ~= step.wallet then
    call('HDEL', table_key, 'contest_chips', 'hides_stakes')
  end
  if contest.starts then
    local chips = contest_order(name).chips
    local dealer, entrants = step.real_cards and appointed_dealer(name), {}
    for _, player in ipairs(call('HKEYS', key('present', name))) do
      if player ~= dealer then entrants[#entrants + 1] = player end
    end
    local version = enter(name, step.wallet, entrants, chips)
    call('HSET', table_key, 'contest_chips', digits(chips))
    feed_append('entered', {table = name, version = version})
  end
  if contest.ends then call('HDEL', table_key, 'contest', 'hides_stakes') end
  if contest.hides_stakes then
    call('HSET', table_key, 'hides_stakes', 1)
  elseif contest.shows_stakes then
    call('HDEL', table_key, 'hides_stakes')
  end
  for _, entry in ipairs(contest.log) do
    call('XADD', key('contests', name), entry.id, 'event', entry.event)
  end
end
