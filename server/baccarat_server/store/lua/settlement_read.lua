#!lua flags=no-writes
-- uses: positions
-- Where the last `remaining` bettors start, and the stakes of the first `chunk` of them.
local name = args.table
local start = call('LLEN', key('bettors', name)) - args.remaining
local players, stakes = call('LRANGE', key('bettors', name), start, start + args.chunk - 1), {}
if #players > 0 then
  for i, position in ipairs(call('HMGET', key('positions', name), unpack(players))) do
    stakes[i] = position:sub(STAKES_AT)
  end
end
return reply{start = start, stakes = stakes}
