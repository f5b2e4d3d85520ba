-- Place a numbered batch of bets. store/bets.py describes the batch and the reply.
local number, batch = ARGV[1], cmsgpack.unpack(ARGV[2])
local last_key = lane .. ':batch'
local last = call('HMGET', last_key, 'number', 'reply')
if last[1] == number then return last[2] end

local BAD_STAKE, WRONG_ROUND = -1, -2
local REFUSALS_KEPT, LATE_ROUNDS = 20, 10
local pack, unpack_record = struct.pack, struct.unpack
local time = now()
local epoch, floor = epoch_and_floor()
-- At maxmemory the first write fails. Repeats are still answered, and the rest change nothing.
local full = type(redis.pcall('HSET', last_key, 'number', 0)) == 'table'

local function record_refusal(name, current, round, player, refusal)
  -- A round that is far off or made up would otherwise get a record of its own.
  if round > current or round <= math.max(0, current - LATE_ROUNDS) then round = current end
  local refusals = key('refused', name .. ':' .. digits(round) .. ':' .. player)
  if call('RPUSH', refusals, cmsgpack.pack(refusal)) > REFUSALS_KEPT then call('LPOP', refusals) end
end

local function place(name, bets)
  local t = call('HMGET', key('table', name), 'round', 'closes_at', 'epoch', 'purse')
  local current, closes_at, purse = tonumber(t[1] or 0), tonumber(t[2] or 0), t[4] or ''
  local open_round = time < closes_at and tonumber(t[3]) == epoch and current
  local entry = next_ledger_entry()
  local players, count = {}, #bets / 5
  for i = 1, count do players[i] = bets[5 * i - 4] end
  local accounts = call('HMGET', accounts_key(purse), unpack(players))
  local positions = call('HMGET', key('positions', name), unpack(players))
  local answers, new_accounts, new_positions, lines, newcomers = {}, {}, {}, {}, {}
  -- Where in new_accounts and new_positions a player already is, if they bet twice in this batch.
  local latest, n, l = {}, 0, 0

  for i = 1, count do
    local b = 5 * i
    local player, round, rev = players[i], bets[b - 3], bets[b - 2]
    local total, stakes = bets[b - 1], bets[b]
    local account, position, earlier = accounts[i], positions[i], latest[player]
    if earlier then account, position = new_accounts[earlier], new_positions[earlier] end
    local balance, version, staked = 0, 0, 0
    if account then balance, version, staked = unpack_record(ACCOUNT, account) end
    if version < floor then version = floor end
    local old_round, old_rev, old_total, previous
    if position then old_round, old_rev, old_total, previous = unpack_record(POSITION, position) end
    if old_round ~= round then old_rev, old_total, previous = 0, 0, 0 end

    local code, detail
    if rev == old_rev and position:sub(STAKES_AT) == stakes then
      -- A repeat of the last accepted bet moves nothing.
    elseif round ~= open_round or total == WRONG_ROUND or not account then
      code = 'betting_closed'
    elseif rev <= old_rev then
      code, detail = 'stale_bet', {old_rev, position:sub(STAKES_AT)}
    elseif total == BAD_STAKE then
      code = 'bad_stake'
    elseif total - old_total > balance then
      code = 'insufficient_funds'
    elseif full then
      code = 'unavailable'
    else
      local amount = old_total - total
      balance, version = balance + amount, version + 1
      new_accounts[n + 1], new_positions[n + 1] = player, player
      n = n + 2
      new_accounts[n] = pack(ACCOUNT, balance, version, staked - amount)
      new_positions[n] = pack('<ddddc0', round, rev, total, entry, stakes)
      latest[player] = n
      lines[l + 1], lines[l + 2], lines[l + 3] = player, amount, balance
      lines[l + 4], lines[l + 5], lines[l + 6] = rev, previous, stakes
      l = l + 6
      if old_rev == 0 then newcomers[#newcomers + 1] = player end
    end

    if code then
      answers[2 * i - 1], answers[2 * i] = code, detail or balance
      if not full then
        record_refusal(name, current, round, player, {time, rev, stakes, balance, code})
      end
    else
      answers[2 * i - 1], answers[2 * i] = balance, version
    end
  end

  if n > 0 then
    call('HSET', accounts_key(purse), unpack(new_accounts))
    call('HSET', key('positions', name), unpack(new_positions))
    if #newcomers > 0 then call('RPUSH', key('bettors', name), unpack(newcomers)) end
    ledger_append({'bets', time, purse, name, current, closes_at, lines})
    if call('EXISTS', key('ready', name)) == 1 then
      local changed = {}
      for i = 1, n / 2 do changed[i] = new_accounts[2 * i - 1] end
      call('SREM', key('ready', name), unpack(changed))
    end
  end
  return answers
end

local answers = {}
for i, slip in ipairs(batch) do answers[i] = place(slip[1], slip[2]) end
local reply = cmsgpack.pack(answers)
if not full then
  call('HSET', last_key, 'number', number, 'reply', reply)
  call('EXPIRE', last_key, REMEMBER_SECONDS)
end
return reply
