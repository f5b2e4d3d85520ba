#!lua flags=allow-oom
call('SREM', key('online', ARGV[1]), ARGV[2])
