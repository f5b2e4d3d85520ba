-- uses: clock, dealing, ledger, positions, wallets
-- Place a numbered batch of bets. store/bets.py describes the batch and the answers, which go by
-- position because this runs for every bet.
local last_key = lane .. ':batch'
local last = fields(last_key, 'number', 'reply')
if tonumber(last.number) == args.number then return last.reply end

local REFUSALS_KEPT, LATE_ROUNDS = 20, 10
local ceiling, most_returned = args.ceiling, args.most_returned
local pack, unpack_record = struct.pack, struct.unpack
local time = now()
local epoch, floor = epoch_and_floor()
-- At maxmemory the first write fails. Repeats are still answered, and the rest change nothing.
local full = type(redis.pcall('HSET', last_key, 'number', 0)) == 'table'

local function record_refusal(name, current, round, player, refusal)
  -- A round that is far off or made up would otherwise get a record of its own.
  if round > current or round <= math.max(0, current - LATE_ROUNDS) then round = current end
  local refusals = key('refused', name, digits(round), player)
  if call('RPUSH', refusals, cmsgpack.pack(refusal)) > REFUSALS_KEPT then call('LPOP', refusals) end
end

local function place(name, bets)
  local t = fields(key('table', name), 'round', 'closes_at', 'set_back', 'epoch', 'wallet',
    'contest_chips')
  local current, wallet = tonumber(t.round or 0), t.wallet or ''
  local open_round = is_before_deadline(t, time) and tonumber(t.epoch) == epoch and current
  local dealer = acting_dealer(name)
  local entry = latest_ledger_entry() + 1
  local players, count = {}, #bets / 5
  for i = 1, count do players[i] = bets[5 * i - 4] end
  local accounts = call('HMGET', accounts_key(wallet), unpack(players))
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
    elseif round == open_round and player == dealer then
      code, detail = 'not_allowed', 'deals'
    elseif round == open_round and not account and t.contest_chips then
      code = 'not_allowed'
    elseif round ~= open_round or total == 'betting_closed' or not account then
      code = 'betting_closed'
    elseif rev <= old_rev then
      code, detail = 'stale_bet', {old_rev, position:sub(STAKES_AT)}
    elseif total == 'bad_stake' then
      code = 'bad_stake'
    elseif total - old_total > balance then
      code = 'insufficient_funds'
    elseif total > old_total and balance + (staked + total - old_total) * most_returned > ceiling then
      code = 'balance_ceiling'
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
    call('HSET', accounts_key(wallet), unpack(new_accounts))
    call('HSET', key('positions', name), unpack(new_positions))
    if #newcomers > 0 then call('RPUSH', key('bettors', name), unpack(newcomers)) end
    ledger_append({'bets', time, wallet, name, current, tonumber(t.closes_at), lines})
    if call('EXISTS', key('ready', name)) == 1 then
      local changed = {}
      for i = 1, n / 2 do changed[i] = new_accounts[2 * i - 1] end
      call('SREM', key('ready', name), unpack(changed))
    end
  end
  return answers
end

local answers = {}
for i, part in ipairs(args.batch) do answers[i] = place(part[1], part[2]) end
local packed = reply(answers)
if not full then
  call('HSET', last_key, 'number', digits(args.number), 'reply', packed)
  call('EXPIRE', last_key, REMEMBER_SECONDS)
end
return packed
