-- uses: feed, quotas
-- Start a player's table, unless this request has started one already.
local done = key('done', args.request)
local name = call('GET', done)
if not name then
  local refusal = refuse_opening(args.owner)
  if refusal then return reply{refused = refusal} end
  name = args.table
  call('SET', done, name, 'EX', args.remember_seconds)
  call('HSET', key('table', name), 'source', 'player', 'settings', args.settings, 'game', 1,
    'owner', args.owner, 'invite', args.invite, 'pass_key', args.pass_key)
  call('HSET', key('guests', name), args.owner, '')
  count_as_open(name)
  note_visit(args.owner, name)
  call('HSET', key('leaders'), name, 'asleep')
  nudge(name)
end
return reply{table = name, invite = call('HGET', key('table', name), 'invite')}
