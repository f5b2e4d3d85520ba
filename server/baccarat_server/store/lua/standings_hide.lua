#!lua flags=allow-oom
-- uses: feed
if args.hidden then
  call('HSET', key('hidden'), args.player, '')
else
  call('HDEL', key('hidden'), args.player)
end
feed_append('tables')
