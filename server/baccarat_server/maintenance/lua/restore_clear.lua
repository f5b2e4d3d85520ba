#!lua flags=allow-oom
-- Delete keys of the house that is being replaced. Returns nothing if it is no longer ours.
if call('HGET', key('house'), 'restoring') ~= args.restore then return false end
-- restore_finish looks at `processes` and `feed` to see whether a server has been here.
local spared = {[key('house')] = true, [key('processes')] = true, [key('feed')] = true, [lane] = true}
for _, name in ipairs(args.keys) do
  if not spared[prefix .. name] then call('UNLINK', prefix .. name) end
end
return 1
