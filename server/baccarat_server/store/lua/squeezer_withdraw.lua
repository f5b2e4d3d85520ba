#!lua flags=allow-oom
-- uses: squeezers
set_can_squeeze(args.process, args.table, args.player, false)
