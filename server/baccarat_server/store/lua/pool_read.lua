#!lua flags=no-writes
-- One chunk of a table's bettors, as store.pools._Part. The first also has a sample of those
-- present, and the standings.
local name = ARGV[1]
local start, chunk, rail_size = tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])
local t = call('HMGET', key('table', name), 'seq', 'round', 'purse')
local round = tonumber(t[2] or 0)
local players = call('LRANGE', key('bettors', name), start, start + chunk - 1)
local holders, largest, tally = {}, {}, {}

if #players > 0 then
  for i, position in ipairs(call('HMGET', key('positions', name), unpack(players))) do
    local _, _, total = struct.unpack(POSITION, position)
    local stakes = position:sub(STAKES_AT)
    holders[stakes] = (holders[stakes] or 0) + 1
    local place = #largest + 1
    while place > 1 and largest[place - 1][1] < total do place = place - 1 end
    if place <= rail_size then
      table.insert(largest, place, {total, players[i]})
      largest[rail_size + 1] = nil
    end
  end
end
for stakes, count in pairs(holders) do tally[#tally + 1], tally[#tally + 2] = stakes, count end

local shown, listed, people, standings = {}, {}, {}, {}
local function show(player)
  if not listed[player] then listed[player], shown[#shown + 1] = true, player end
end
for _, bettor in ipairs(largest) do show(bettor[2]) end
if start == 0 then
  local sample = call('HSCAN', key('present', name), 0, 'COUNT', 4 * rail_size)[2]
  for i = 1, math.min(#sample, 8 * rail_size), 2 do show(sample[i]) end
  local book = key('standings', book_of(name, t[3] or ''))
  local best = call('ZREVRANGE', book, 0, ARGV[5] - 1, 'WITHSCORES')
  for i = 1, #best, 2 do
    local profile = call('HGET', key('players'), best[i])
    standings[#standings + 1] = {best[i], profile, tonumber(best[i + 1])}
  end
end
if #shown > 0 then
  local profiles = call('HMGET', key('players'), unpack(shown))
  local positions = call('HMGET', key('positions', name), unpack(shown))
  local present = call('HMGET', key('present', name), unpack(shown))
  local ready = call('SMISMEMBER', key('ready', name), unpack(shown))
  for i, player in ipairs(shown) do
    local current = positions[i] and struct.unpack(POSITION, positions[i]) == round
    local stakes = current and positions[i]:sub(STAKES_AT) or '{}'
    people[i] = {player, profiles[i], stakes, present[i] ~= false, ready[i] == 1}
  end
end
return cmsgpack.pack({
  tonumber(t[1] or 0), round, call('LLEN', key('bettors', name)),
  call('HLEN', key('present', name)), count_spectators(name), call('SCARD', key('ready', name)),
  tally, people, standings,
})
