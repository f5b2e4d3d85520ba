#!lua flags=allow-oom
feed_append(ARGV[1], ARGV[2])
