#!lua flags=no-writes
-- uses: table_copy
local copies = {}
for _, name in ipairs(args.tables) do
  if sleep_mark(name) then table.insert(copies, copy_table(name)) end
end
return reply(copies)
