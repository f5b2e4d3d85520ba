#!lua flags=allow-oom
-- Add the next page to a checkpoint that is not in use yet.
local checkpoint = key('checkpoint', args.checkpoint)
if call('XLEN', checkpoint) == args.number - 1 then
  call('XADD', checkpoint, '0-' .. args.number, 'page', args.page)
end
