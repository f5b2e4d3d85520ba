local function latest_ledger_entry()
  return tonumber(call('HGET', key('house'), 'ledger') or 0)
end

-- store/ledger.py names the places of each kind of entry.
local function ledger_append(entry)
  local packed = cmsgpack.pack(entry)
  local number = call('HINCRBY', key('house'), 'ledger', 1)
  call('XADD', key('ledger'), '0-' .. digits(number), 'entry', packed)
  return packed
end
