#!lua flags=no-writes
-- uses: feed
return feed_position()
