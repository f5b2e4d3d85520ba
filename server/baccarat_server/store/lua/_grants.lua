-- uses: feed, ledger, wallets

-- Returns the account afterwards. The first grant opens it.
local function grant(wallet, player, amount, reason)
  local _, floor = epoch_and_floor()
  local account = read_account(wallet, player) or {balance = 0, version = floor, staked = 0}
  account.balance, account.version = account.balance + amount, account.version + 1
  local packed = struct.pack(ACCOUNT, account.balance, account.version, account.staked)
  call('HSET', accounts_key(wallet), player, packed)
  ledger_append({'grant', now(), wallet, reason, player, amount, account.balance})
  return account
end

local function is_granted(request)
  return call('EXISTS', key('done', request)) == 1
end

-- A grant that a repeat of `request` will recognise, and that the player is told of.
local function grant_once(request, origin, wallet, player, amount, reason)
  call('SET', key('done', request), '', 'EX', REMEMBER_SECONDS)
  local account = grant(wallet, player, amount, reason)
  feed_append('news', {origin = origin, player = player, message = {
    type = 'balance', balance = account.balance, balance_version = account.version,
    purse = wallet:match('^[^:]+'), reason = reason == 'rebuy' and reason or 'grant',
    amount = amount,
  }})
  account.amount = amount
  return account
end
