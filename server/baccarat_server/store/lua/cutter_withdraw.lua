#!lua flags=allow-oom
-- uses: cutters
set_can_cut(args.process, args.table, args.player, false)
