#!lua flags=no-writes
local counts = {}
for i, name in ipairs(ARGV) do
  counts[2 * i - 1], counts[2 * i] = call('HLEN', key('present', name)), count_spectators(name)
end
return counts
