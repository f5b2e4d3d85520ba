#!lua flags=no-writes
-- uses: presence
local counts = {}
for i, name in ipairs(args.tables) do
  counts[i] = {players = call('HLEN', key('present', name)), spectators = count_spectators(name)}
end
return reply(counts)
