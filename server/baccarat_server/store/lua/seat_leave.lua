#!lua flags=allow-oom
local process, name, player = unpack(ARGV)
if call('SREM', key('seats', process), name .. ' ' .. player) == 1 then vacate(name, player) end
