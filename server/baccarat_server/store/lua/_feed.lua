local FEED_LENGTH = 4096

-- `entry` has the fields of its struct in store/feed.py, or is packed already.
local function feed_append(kind, entry)
  local count = call('HINCRBY', key('house'), 'feed', 1)
  local id = call('HGET', key('house'), 'epoch') .. '-' .. digits(count)
  local packed = type(entry) == 'table' and cmsgpack.pack(entry) or entry or ''
  call('XADD', key('feed'), 'MAXLEN', '~', FEED_LENGTH, id, kind, packed)
end

local function feed_position()
  local house = fields(key('house'), 'epoch', 'feed')
  return {tonumber(house.epoch), tonumber(house.feed)}
end

-- Have a table's coordinator look at the facts again, or a sleeping table get one.
local function nudge(name)
  call('HINCRBY', key('table', name), 'nudges', 1)
  if call('HGET', key('leaders'), name) == 'asleep' then
    call('HSET', key('leaders'), name, 'new')
    feed_append('woken', {table = name})
  else
    feed_append('nudge', {table = name})
  end
end
