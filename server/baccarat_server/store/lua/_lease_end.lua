-- uses: feed, seats
local function end_lease(process)
  local leaders = call('HGETALL', key('leaders'))
  for i = 1, #leaders, 2 do
    if leaders[i + 1] == process then call('HSET', key('leaders'), leaders[i], 'left') end
  end
  call('ZREM', key('processes'), process)
  call('DEL', key('led', process))
  feed_append('lease_ended', {process = process})
  drop_all_seats(process)
end
