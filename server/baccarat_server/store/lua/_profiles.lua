-- uses: ledger

-- The ledger does not show a changed profile, so a backup in progress looks in `revocations`.
local function revise_profile(player, profile)
  call('HSET', key('players'), player, profile)
  call('ZADD', key('revocations'), digits(latest_ledger_entry() + 1), player)
end
