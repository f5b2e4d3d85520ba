#!lua flags=allow-oom
-- Change a table's state and publish the events, or change nothing and return nothing.
-- After the fixed arguments, ARGV is triples for the history: entry id, index field, event.
local process, name, after_seq = ARGV[1], ARGV[2], ARGV[3]
local step, notes, events, view, secret, past_shoe = cjson.decode(ARGV[4]), unpack(ARGV, 5, 9)
local table_key = key('table', name)
local t = call('HMGET', table_key, 'stamp', 'closes_at', 'paid')

if t[1] == step.stamp then return leads(process, name) and facts(name) end
if not leads(process, name, after_seq) or epoch_and_floor() ~= step.epoch then return false end
if step.closes and now() < tonumber(t[2]) and not all_ready(name) then return false end
if step.opens and call('LLEN', key('bettors', name)) > tonumber(t[3] or 0) then return false end

call('HSET', table_key, 'stamp', step.stamp, 'seq', digits(step.seq), 'notes', notes,
  'epoch', digits(step.epoch), 'round', digits(step.round), 'closes_at', digits(step.closes_at),
  'shoe', digits(step.shoe), 'purse', step.purse,
  'idle', step.idle and 1 or 0, 'closed', step.closed and 1 or 0)
if step.opens then
  call('UNLINK', key('bettors', name), key('ready', name))
  call('HSET', table_key, 'paid', 0, 'closed_after', 0)
end
if step.closes then call('HSET', table_key, 'closed_after', digits(next_ledger_entry() - 1)) end
if view == '' then
  call('RPUSH', key('tail', name), events)
else
  call('HSET', table_key, 'view', view)
  call('UNLINK', key('tail', name))
end
if secret ~= '' then call('HSET', key('secrets'), name, secret) end
if past_shoe ~= '' then
  call('XADD', key('boards', name), digits(step.past_shoe) .. '-0', 'shoe', past_shoe)
end
for i = 10, #ARGV, 3 do
  call('XADD', key('history', name), ARGV[i], 'event', ARGV[i + 2])
  if ARGV[i + 1] ~= '' then call('HSET', key('shoes', name), ARGV[i + 1], ARGV[i]) end
end
feed_append('events', events)
return facts(name)
