#!lua flags=allow-oom
-- uses: controls
-- Those of these tables where this server may have bots to seat, with their controls. Bots that
-- were ordered come from one server, the first to ask.
local CLAIM_MS = 4000
local found = {}

local function is_ours(name)
  local claim = key('bots', name)
  local holder = call('GET', claim)
  if holder and holder ~= args.server then return false end
  if call('PTTL', claim) < CLAIM_MS / 2 then call('SET', claim, args.server, 'PX', CLAIM_MS) end
  return true
end

for _, name in ipairs(args.tables) do
  local t = fields(key('table', name), 'bots', 'source')
  local is_usual = not t.bots and t.source == 'config' and args.usual > 0
  if is_usual or (t.bots and t.bots ~= '0' and is_ours(name)) then
    table.insert(found, {name, controls(name)})
  end
end
return reply(found)
