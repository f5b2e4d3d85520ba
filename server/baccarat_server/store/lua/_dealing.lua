-- uses: positions
-- A table's hash has `real_cards` while its shoe is a real one, and `dealer_id` while the owner
-- has passed the dealing to someone.

-- Whoever enters the cards, or would if they were real.
local function appointed_dealer(name)
  local t = fields(key('table', name), 'dealer_id', 'owner')
  return t.dealer_id or t.owner
end

-- The player who may not bet, because they deal.
local function acting_dealer(name)
  return call('HEXISTS', key('table', name), 'real_cards') == 1 and appointed_dealer(name) or nil
end

-- Whether the player has stakes on a round of real cards that is in play, and so may not deal it.
local function has_interest(name, player)
  local t = fields(key('table', name), 'real_cards', 'phase', 'round')
  if not t.real_cards or (t.phase ~= 'betting' and t.phase ~= 'dealing') then return false end
  local position = position_on(tonumber(t.round), call('HGET', key('positions', name), player))
  return position ~= nil and position.total > 0
end
