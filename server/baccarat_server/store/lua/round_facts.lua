#!lua flags=no-writes
-- uses: facts
return leads(args.process, args.table, args.seq) and reply(facts(args.table))
