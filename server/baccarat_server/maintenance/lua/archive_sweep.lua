#!lua flags=allow-oom
-- Run a command that deletes what is archived, unless another checkpoint has come into use: a
-- store that went back in time may need those entries again.
local house = fields(key('house'), 'checkpoint', 'restoring')
if (house.checkpoint or '') ~= args.checkpoint or house.restoring then return false end
return call(unpack(args.command))
