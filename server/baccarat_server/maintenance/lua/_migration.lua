-- uses: leases
-- A server with no lease may be frozen, or still starting, and must write nothing from now on.
-- Fence the lanes that it has, and the `gate` through which it would set up others. It connects
-- again, and then sees the format. The scan is done here so that no lane appears after it.
local function shut_out_old_servers(gate)
  local cursor = '0'
  repeat
    local page = call('SCAN', cursor, 'MATCH', key('lane', '*'), 'COUNT', 10000)
    cursor = page[1]
    for _, name in ipairs(page[2]) do call('DEL', name) end
  until cursor == '0'
  call('SET', gate, 1)
end

-- Take the house to format `args.format` by `change`, all at once. Returns 0 while a server is
-- running, since it is of an earlier release. `gate` is the key of that release's `ask_script`.
local function migrate(gate, change)
  if tonumber(call('HGET', key('house'), 'format')) ~= args.format - 1 then return 1 end
  if #live_processes() > 0 then return 0 end
  shut_out_old_servers(gate)
  change()
  call('HSET', key('house'), 'format', args.format)
  return 1
end
