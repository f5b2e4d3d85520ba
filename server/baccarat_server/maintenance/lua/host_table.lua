#!lua flags=allow-oom
-- Set a field that the dealer looks at between rounds.
local name, field, value = unpack(ARGV)
call('HSET', key('table', name), field, value)
feed_append('nudge', name)
