#!lua flags=allow-oom
-- uses: facts, feed
if not is_at(args.table, args.seq) then return false end
call('HSET', key('table', args.table), 'view', args.view)
call('UNLINK', key('tail', args.table))
feed_append('view_replaced', {table = args.table})
