#!lua flags=allow-oom
reap(ARGV[1])
