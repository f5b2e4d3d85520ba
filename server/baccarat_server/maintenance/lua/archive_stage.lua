#!lua flags=allow-oom
-- Add the next page to a checkpoint that is not in use yet.
local checkpoint, number = key('checkpoint', ARGV[1]), tonumber(ARGV[2])
if call('XLEN', checkpoint) == number - 1 then
  call('XADD', checkpoint, '0-' .. ARGV[2], 'page', ARGV[3])
end
