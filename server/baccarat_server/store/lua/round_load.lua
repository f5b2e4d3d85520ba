#!lua flags=no-writes
-- uses: facts
return leads(args.process, args.table) and reply(stored_table(args.table))
