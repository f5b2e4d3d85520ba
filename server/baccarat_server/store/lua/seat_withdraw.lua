#!lua flags=allow-oom
-- uses: cutters, squeezers
if args.cut then set_can_cut(args.process, args.table, args.player, false) end
if args.squeeze then set_can_squeeze(args.process, args.table, args.player, false) end
