-- A table's hash has `contest`, a table.state.ContestOrder as JSON, from the order until the end.
-- It has `contest_chips` from the start until the next game, and `hides_stakes` while a hidden
-- hand takes bets. The entrants are those in the standings, and nobody else has a purse.

local function contest_order(name)
  local order = call('HGET', key('table', name), 'contest')
  return order and cjson.decode(order) or nil
end

-- The order, if the table has changed to its chips.
local function contest_in_play(name)
  local order = contest_order(name)
  local wallet = order and name .. ':' .. digits(order.number)
  return wallet == call('HGET', key('table', name), 'wallet') and order or nil
end

-- What each entrant started with, if the table's present game is a contest that has started.
local function contest_chips(name)
  return tonumber(call('HGET', key('table', name), 'contest_chips'))
end
