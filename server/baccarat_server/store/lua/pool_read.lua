#!lua flags=no-writes
-- uses: deal, positions, presence, standings
-- One chunk of a table's bettors, as store.pools._Part. The first also has a sample of those
-- present, and the standings.
local name, start, rail_size = args.table, args.start, args.rail_size
local t = fields(key('table', name), 'seq', 'round', 'hides_stakes')
local round = tonumber(t.round or 0)
-- Even who has bet, and whose Deal a new bet has taken back, would tell a rival something.
local open = not t.hides_stakes
local players = open and call('LRANGE', key('bettors', name), start, start + args.chunk - 1) or {}
local holders, largest, tally = {}, {}, {}

if #players > 0 then
  for i, position in ipairs(call('HMGET', key('positions', name), unpack(players))) do
    local _, _, total = struct.unpack(POSITION, position)
    local stakes = position:sub(STAKES_AT)
    holders[stakes] = (holders[stakes] or 0) + 1
    local place = #largest + 1
    while place > 1 and largest[place - 1].total < total do place = place - 1 end
    if place <= rail_size then
      table.insert(largest, place, {total = total, player = players[i]})
      largest[rail_size + 1] = nil
    end
  end
end
for stakes, count in pairs(holders) do tally[#tally + 1] = {stakes = stakes, holders = count} end

local shown, listed, people, standings = {}, {}, {}, {}
local function show(player)
  if not listed[player] then listed[player], shown[#shown + 1] = true, player end
end
for _, bettor in ipairs(largest) do show(bettor.player) end
if start == 0 then
  local sample = call('HSCAN', key('present', name), 0, 'COUNT', 4 * rail_size)[2]
  for i = 1, math.min(#sample, 8 * rail_size), 2 do show(sample[i]) end
  standings = standings_page(name, 0, args.standings_size)
end
if #shown > 0 then
  local profiles = call('HMGET', key('players'), unpack(shown))
  local positions = call('HMGET', key('positions', name), unpack(shown))
  local present = call('HMGET', key('present', name), unpack(shown))
  local ready = call('SMISMEMBER', key('ready', name), unpack(shown))
  local can_bet = can_bet_at(name)
  for i, player in ipairs(shown) do
    local position = open and position_on(round, positions[i])
    people[i] = {
      player = player, profile = profiles[i], stakes = position and position.stakes or '{}',
      present = present[i] ~= false, ready = open and ready[i] == 1,
      can_bet = open and can_bet(player),
    }
  end
end
return reply{
  seq = tonumber(t.seq or 0), round = round, hidden = not open,
  bettors = open and call('LLEN', key('bettors', name)) or 0,
  players = call('HLEN', key('present', name)), spectators = count_spectators(name),
  ready = open and call('SCARD', key('ready', name)) or 0,
  tally = tally, people = people, standings = standings,
}
