#!lua flags=no-writes
return leads(ARGV[1], ARGV[2], ARGV[3]) and facts(ARGV[2])
