-- uses: dealing, positions, wallets

-- A test of whether a player has stakes on this round, or can afford the smallest.
local function can_bet_at(name)
  local t = fields(key('table', name), 'round', 'wallet', 'min_bet', 'contest_chips')
  local dealer = acting_dealer(name)
  return function(player)
    if player == dealer then return false end
    local account = read_account(t.wallet or '', player)
    if not account then return not t.contest_chips end
    if account.balance >= tonumber(t.min_bet or 0) then return true end
    local position = position_on(tonumber(t.round), call('HGET', key('positions', name), player))
    return position ~= nil and position.total > 0
  end
end

-- Whether somebody has pressed Deal in an open window, and so has everybody who can bet.
local function all_ready(name)
  local present, ready = key('present', name), key('ready', name)
  local pressed = call('SCARD', ready)
  if pressed == 0 or call('HGET', key('table', name), 'closes_at') == '0' then return false end
  if pressed >= call('HLEN', present) then return true end
  local can_bet, cursor = can_bet_at(name), '0'
  repeat
    local page = call('HSCAN', present, cursor)
    for i = 1, #page[2], 2 do
      local player = page[2][i]
      if call('SISMEMBER', ready, player) == 0 and can_bet(player) then return false end
    end
    cursor = page[1]
  until cursor == '0'
  return true
end
