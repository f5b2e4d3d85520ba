#!lua flags=allow-oom
-- uses: presence
if call('SREM', key('seats', args.process), args.table .. ' ' .. args.player) == 1 then
  vacate(args.table, args.player)
end
