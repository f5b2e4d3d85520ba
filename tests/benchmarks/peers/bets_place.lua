-- A batch of bets on one round, with bulk reads and writes and one ledger entry.
-- KEYS: as for one bet. ARGV: round, then MessagePack of {player, rev, total, stakes, player, ...}.
-- Returns MessagePack with two items a bet: balance and version, or an error code and 0.
local round, bets = ARGV[1], cmsgpack.unpack(ARGV[2])
local window, time = redis.call('HMGET', KEYS[1], 'round', 'closes_at'), redis.call('TIME')
local open = round == window[1] and time[1] * 1000 + time[2] / 1000 < tonumber(window[2])

local players = {}
for i = 1, #bets / 4 do players[i] = bets[4 * i - 3] end
local positions = redis.call('HMGET', KEYS[2], unpack(players))
local accounts = redis.call('HMGET', KEYS[3], unpack(players))

local pack, unpack_record = struct.pack, struct.unpack
local answers, lines, new_positions, new_accounts, written_at, written = {}, {}, {}, {}, {}, 0
for i, player in ipairs(players) do
  local rev, total, stakes = bets[4 * i - 2], bets[4 * i - 1], bets[4 * i]
  local earlier = written_at[player]
  local position = earlier and new_positions[earlier] or positions[i]
  local old_rev, old_total, old_stakes = 0, 0, nil
  if position then old_rev, old_total, old_stakes = unpack_record('i4i8s', position) end
  local balance, version = unpack_record('i8i8', earlier and new_accounts[earlier] or accounts[i])

  if rev == old_rev and stakes == old_stakes then -- A repeat is answered again.
  elseif not open then balance, version = 'betting_closed', 0
  elseif rev <= old_rev then balance, version = 'stale_bet', 0
  elseif balance + old_total < total then balance, version = 'insufficient_funds', 0
  else
    balance, version, written = balance + old_total - total, version + 1, written + 2
    new_positions[written - 1], new_positions[written] = player, pack('i4i8s', rev, total, stakes)
    new_accounts[written - 1], new_accounts[written] = player, pack('i8i8', balance, version)
    written_at[player] = written
    lines[written / 2] = {player, round, rev, stakes, balance}
  end
  answers[2 * i - 1], answers[2 * i] = balance, version
end

if written > 0 then
  redis.call('HSET', KEYS[2], unpack(new_positions))
  redis.call('HSET', KEYS[3], unpack(new_accounts))
  redis.call('XADD', KEYS[4], '*', 'lines', cmsgpack.pack(lines))
end
return cmsgpack.pack(answers)
