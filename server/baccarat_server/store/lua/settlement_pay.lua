#!lua flags=allow-oom
-- uses: facts, feed, ledger, positions, recent, wallets
-- Credit the chunk of bettors that begins at `start`, if that is how many have been paid.
-- `verdicts` are the distinct outcomes, `returns` what each pays, and `numbers` each bettor's.
local name, start = args.table, args.start
local verdicts, returns, numbers, ceiling = args.verdicts, args.returns, args.numbers, args.ceiling
local epoch, floor = epoch_and_floor()
if not leads(args.process, name, args.seq) or epoch ~= args.epoch then return false end
local t = fields(key('table', name), 'paid', 'round', 'wallet', 'closed_after', 'contest_chips')
if tonumber(t.paid) ~= start or #numbers == 0 then return reply(facts(name)) end

local entry, paid_key = digits(latest_ledger_entry() + 1), key('paid', name, t.round)
local recent_key = results_key('recent', name, t.wallet)
local standings_key = results_key('standings', name, t.wallet)
local players = call('LRANGE', key('bettors', name), start, start + #numbers - 1)
local accounts = call('HMGET', accounts_key(t.wallet), unpack(players))
local positions = call('HMGET', key('positions', name), unpack(players))
local recents = call('HMGET', recent_key, unpack(players))
local nets = call('ZMSCORE', standings_key, unpack(players))
local new_accounts, new_recents, new_nets, index, lines, gaps = {}, {}, {}, {}, {}, {}
local round, dealt = tonumber(t.round), args.void and 0 or 1

for i, player in ipairs(players) do
  local _, _, total, last_bet = struct.unpack(POSITION, positions[i])
  -- Someone who took every chip back has nothing to settle.
  if total > 0 then
    local returned = returns[numbers[i]]
    local balance, version, staked = struct.unpack(ACCOUNT, accounts[i])
    local net = (nets[i] or 0) + returned - total
    if net > ceiling then net = ceiling elseif net < -ceiling then net = -ceiling end
    balance, version = balance + returned, (version > floor and version or floor) + 1
    local older, last_round, hands, best = '', round, 0, 0
    if recents[i] then older, last_round, hands, best = read_recent(recents[i]) end
    local recent = string.format(
      hands and '[%s,%d,%d,%d,[%d,%d]]\n' or '[%s,%d,%d,%d]\n', verdicts[numbers[i]], balance,
      version, net, hands and hands + dealt, best and math.max(best, returned - total)) .. older
    gaps[#gaps + 1] = round - last_round
    local n, l = #index, #lines
    new_accounts[n + 1] = player
    new_accounts[n + 2] = struct.pack(ACCOUNT, balance, version, staked - total)
    new_recents[n + 1], new_recents[n + 2] = player, recent
    new_nets[n + 1], new_nets[n + 2] = digits(net), player
    index[n + 1], index[n + 2] = player, entry
    lines[l + 1], lines[l + 2], lines[l + 3], lines[l + 4] = player, returned, balance, version
    lines[l + 5], lines[l + 6], lines[l + 7] = net, last_bet, numbers[i]
  else
    call('HSET', paid_key, player, digits(-last_bet))
  end
end

call('HSET', key('table', name), 'paid', start + #players)
if #index > 0 then
  call('HSET', accounts_key(t.wallet), unpack(new_accounts))
  call('HSET', recent_key, unpack(new_recents))
  call('ZADD', standings_key, unpack(new_nets))
  call('HSET', paid_key, unpack(index))
  if t.contest_chips and not args.void then
    local by_player = {}
    for i = 1, #new_nets, 2 do by_player[i], by_player[i + 1] = new_nets[i + 1], new_nets[i] end
    call('HSET', key('nets', name, t.round), unpack(by_player))
  end
  feed_append('settlement', ledger_append({
    'settlement', now(), t.wallet, name, round, verdicts, lines, tonumber(t.closed_after), gaps,
  }))
end
return reply(facts(name))
