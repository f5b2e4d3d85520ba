#!lua flags=allow-oom
-- Delete keys of the house that is being replaced. Returns nothing if it is no longer ours.
if call('HGET', key('house'), 'restoring') ~= ARGV[1] then return false end
-- restore_finish looks at `processes` and `feed` to see whether a server has been here.
local spared = {[key('house')] = true, [key('processes')] = true, [key('feed')] = true, [lane] = true}
for i = 2, #ARGV do
  if not spared[prefix .. ARGV[i]] then call('UNLINK', prefix .. ARGV[i]) end
end
return 1
