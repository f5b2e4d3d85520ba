-- Adds a record, as maintenance.backup._Reread, unless the key is empty.
local function record(records, shape, full_key, flat)
  if #flat > 0 then
    records[#records + 1] = {shape = shape, key = full_key:sub(#prefix + 1), flat = flat}
  end
end

-- How often a sleeping table has been woken, or nil if it is awake. It changes only when awake.
local function sleep_mark(name)
  if call('HGET', key('leaders'), name) ~= 'asleep' then return nil end
  return tonumber(call('HGET', key('table', name), 'nudges') or 0)
end

-- A table's small keys, and where its streams end.
local function copy_table(name)
  local records, ends = {}, {}
  record(records, 'hash', key('table', name), call('HGETALL', key('table', name)))
  for _, kind in ipairs({'tail', 'bettors'}) do
    record(records, 'list', key(kind, name), call('LRANGE', key(kind, name), 0, -1))
  end
  for _, kind in ipairs({'history', 'boards', 'contests'}) do
    local last = call('XREVRANGE', key(kind, name), '+', '-', 'COUNT', 1)[1]
    if last then table.insert(ends, {kind .. ':' .. name, last[1]}) end
  end
  return {table = name, records = records, ends = ends, sleep_mark = sleep_mark(name)}
end
