#!lua flags=allow-oom
-- Returns a code that leads to this table, or nothing if the one offered is taken. An earlier code
-- is given again while half its time is left, so that a table never has more than two.
local latest_key, target = key('tv', 'of', args.table), args.table .. ' ' .. args.invite
local code = call('GET', latest_key)
if not code or call('GET', key('tv', code)) ~= target then
  code = args.code
  if not call('SET', key('tv', code), target, 'NX', 'PX', args.ms) then return false end
  call('SET', latest_key, code, 'PX', args.ms / 2)
end
return reply{code = code:upper(), expires_at = now() + call('PTTL', key('tv', code))}
