-- uses: grants, ledger, wallets
local ENTRANTS_AT_ONCE = 1000

-- Open purses with equal chips and equal standings. Returns their version.
local function enter(name, wallet, players, chips)
  local version = first_version(wallet) + 1
  local account = struct.pack(ACCOUNT, chips, version, 0)
  for first = 1, #players, ENTRANTS_AT_ONCE do
    local some = {unpack(players, first, math.min(#players, first + ENTRANTS_AT_ONCE - 1))}
    local accounts, nets = {}, {}
    for i, player in ipairs(some) do
      accounts[2 * i - 1], accounts[2 * i] = player, account
      nets[2 * i - 1], nets[2 * i] = '0', player
    end
    call('HSET', accounts_key(wallet), unpack(accounts))
    call('ZADD', results_key('standings', name, wallet), unpack(nets))
    ledger_append({'entrants', now(), wallet, name, chips, some})
  end
  return version
end
