-- uses: feed, quotas
-- Start a player's table. A repeat gets the first reply, since its sender may by now have lost the
-- table and the right to know its invite code.
local name, done = args.table, key('done', args.request)
local earlier = call('GET', done)
if earlier then return earlier end
local refusal = refuse_opening(args.owner)
if refusal then return reply{refused = refusal} end
local created = reply{table = name, invite = args.invite}
call('SET', done, created, 'EX', args.remember_seconds)
call('HSET', key('table', name), 'source', 'player', 'settings', args.settings, 'game', 1,
  'owner', args.owner, 'invite', args.invite, 'pass_key', args.pass_key)
call('HSET', key('guests', name), args.owner, '')
count_as_open(name, args.owner)
call('HSET', key('leaders'), name, 'asleep')
nudge(name)
return created
