-- uses: leases
-- Take the house to format `args.format` by `change`, all at once. Returns 0 while a server is
-- running, since it is of an earlier release.
local function migrate(change)
  if tonumber(call('HGET', key('house'), 'format')) ~= args.format - 1 then return 1 end
  if #live_processes() > 0 then return 0 end
  -- A server that is only frozen must write nothing when it wakes. It connects again, and then
  -- sees the format.
  for _, name in ipairs(args.lanes) do call('DEL', prefix .. name) end
  change()
  call('HSET', key('house'), 'format', args.format)
  return 1
end
