-- A wallet holds an account for each player. The house's wallet has the empty name.
local ACCOUNT = '<ddd' -- balance, version, staked

local function wallet_at(name)
  return call('HGET', key('table', name), 'wallet') or ''
end

local function accounts_key(wallet)
  return wallet == '' and key('accounts') or key('accounts', wallet)
end

-- A table's standings and recent settlements are kept apart for each wallet that it has used.
local function results_key(kind, name, wallet)
  return wallet == '' and key(kind, name) or key(kind, wallet, 'practice')
end

-- The epoch, and a version above any that a balance can have had before it.
local function epoch_and_floor()
  local house = fields(key('house'), 'epoch', 'founded')
  return tonumber(house.epoch), (house.epoch - house.founded) * 1000
end

local function read_account(wallet, player)
  local packed = call('HGET', accounts_key(wallet), player)
  if packed then
    local balance, version, staked = struct.unpack(ACCOUNT, packed)
    local _, floor = epoch_and_floor()
    return {balance = balance, version = math.max(version, floor), staked = staked}
  end
end
