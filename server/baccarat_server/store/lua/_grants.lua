-- uses: clock, feed, ledger, wallets

local function starting_balance(name)
  return cjson.decode(call('HGET', key('table', name), 'settings')).starting_balance
end

-- A purse keeps its label from game to game, so its versions must go on rising. They start from
-- the house's age, as a new epoch's do.
local function first_version(wallet)
  local _, floor = epoch_and_floor()
  if not wallet:find(':', 1, true) then return floor end
  return math.max(floor, (steady(now()) - call('HGET', key('house'), 'founded')) * 1000)
end

-- Returns the account afterwards. The first grant opens it.
local function grant(wallet, player, amount, reason)
  local account = read_account(wallet, player)
    or {balance = 0, version = first_version(wallet), staked = 0}
  account.balance, account.version = account.balance + amount, account.version + 1
  local packed = struct.pack(ACCOUNT, account.balance, account.version, account.staked)
  call('HSET', accounts_key(wallet), player, packed)
  ledger_append({'grant', now(), wallet, reason, player, amount, account.balance})
  return account
end

-- The player's connections are told, except those of the process `origin`.
local function grant_and_tell(origin, wallet, player, amount, reason)
  local account = grant(wallet, player, amount, reason)
  feed_append('news', {origin = origin, player = player, message = {
    type = 'balance', balance = account.balance, balance_version = account.version,
    purse = wallet:match('^[^:]+'), reason = reason == 'rebuy' and reason or 'grant',
    amount = amount,
  }})
  account.amount = amount
  return account
end

local function is_granted(request)
  return call('EXISTS', key('done', request)) == 1
end

-- A grant that a repeat of `request` will recognise.
local function grant_once(request, ...)
  call('SET', key('done', request), '', 'EX', REMEMBER_SECONDS)
  return grant_and_tell(...)
end
