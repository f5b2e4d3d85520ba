#!lua flags=no-writes
return call('HMGET', key('house'), 'epoch', 'feed')
