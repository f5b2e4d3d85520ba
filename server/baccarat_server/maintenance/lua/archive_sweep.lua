#!lua flags=allow-oom
-- Run a command that deletes what is archived, unless another checkpoint has come into use: a
-- store that went back in time may need those entries again.
local house = call('HMGET', key('house'), 'checkpoint', 'restoring')
if (house[1] or '') ~= ARGV[1] or house[2] then return false end
return call(unpack(ARGV, 2))
