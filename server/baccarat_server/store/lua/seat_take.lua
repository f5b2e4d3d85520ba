#!lua flags=allow-oom
-- together: arrivals
-- uses: contests, cutters, dealing, grants, leases, online, positions, quotas, seats, squeezers
-- Mark a player present, and read their own state at the table.
local process, name, player = args.process, args.table, args.player
if call('HGET', key('tokens'), args.token) ~= player then return 'revoked' end
local t = fields(key('table', name), 'round', 'wallet', 'locked')
local came_with = call('HGET', key('guests', name), player)
if call('HEXISTS', key('banned', name), player) == 1 then return 'banned' end
if t.locked == '1' and not came_with and not args.is_house_bot then return 'table_locked' end
hold_lease(process)
if call('SISMEMBER', key('online', process), player) == 0 then go_online(process, player) end
hold_seat(process, name, player)
set_can_cut(process, name, player, args.can_cut)
set_can_squeeze(process, name, player, args.can_squeeze)
local comes_with = args.invite_digest or 'public'
if came_with ~= '' and came_with ~= comes_with then
  call('HSET', key('guests', name), player, comes_with)
end
if args.invite_digest then note_visit(player, name) end
wake_if_idle(name)

local round, wallet = tonumber(t.round or 0), t.wallet or ''
local account, contest = read_account(wallet, player), contest_in_play(name)
-- In a contest only entrants have purses. Until it starts, a player is shown the chips to come.
if not account and (contest or contest_chips(name)) then
  local is_left_out = contest_chips(name) or player == acting_dealer(name)
  account = {balance = is_left_out and 0 or contest.chips, version = first_version(wallet)}
end
account = account or grant(wallet, player, starting_balance(name), 'new_player')
local position = position_on(round, call('HGET', key('positions', name), player))
local is_out = position and call('HEXISTS', key('paid', name, digits(round)), player) == 0
return reply{
  feed_position = feed_position(), round = round, rev = position and position.rev or 0,
  stakes = is_out and position.stakes or '{}',
  ready = call('SISMEMBER', key('ready', name), player) == 1,
  balance = account.balance, version = account.version, wallet = wallet,
  net = tonumber(call('ZSCORE', results_key('standings', name, wallet), player) or 0),
  recent = call('HGET', results_key('recent', name, wallet), player) or '',
}
