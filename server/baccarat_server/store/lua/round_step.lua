#!lua flags=allow-oom
-- uses: contest_steps, cutters, facts, feed, ledger, squeezers
-- Change a table's state and publish the events, or change nothing and return nothing.
-- The step is the leader's, or else `asked` for by the person who deals real cards.
local name, step, asked = args.table, args, args.asked
local table_key = key('table', name)
local t = fields(table_key, 'stamp', 'phase', 'round', 'epoch', 'closes_at', 'set_back', 'entropy')
if t.stamp == step.stamp then return leads(step.process, name) and reply(facts(name)) end
if asked then
  local may = acting_dealer(name) == asked.by and not has_interest(name, asked.by)
  if not (may and is_at(name, step.after_seq)) then return false end
elseif not leads(step.process, name, step.after_seq) then
  return false
end
if tonumber(call('HGET', key('house'), 'epoch')) ~= step.epoch then return false end

local opens = step.round ~= tonumber(t.round or 0)
-- A round of an earlier epoch is voided, without a wait for its window.
local closes = t.phase == 'betting' and step.phase ~= 'betting' and tonumber(t.epoch) == step.epoch
local may_be_early = step.voids or asked
if closes and not may_be_early and is_before_deadline(t, now()) and not all_ready(name) then
  return false
end
if t.phase == 'cutting' and t.entropy ~= step.after_entropy then return false end
if opens and count_unpaid(name) > 0 then return false end
if was_called_off(name, step) then return false end

take_contest_step(name, step)
call('HSET', table_key, 'stamp', step.stamp, 'seq', digits(step.seq), 'phase', step.phase,
  'notes', step.notes, 'epoch', digits(step.epoch), 'round', digits(step.round),
  'shoe', digits(step.shoe), 'wallet', step.wallet)
if step.real_cards then
  call('HSET', table_key, 'real_cards', 1)
else
  call('HDEL', table_key, 'real_cards')
end
if opens then
  call('UNLINK', key('bettors', name), key('ready', name))
  call('HSET', table_key, 'paid', 0, 'closed_after', 0, 'min_bet', digits(step.min_bet),
    'closes_at', digits(step.closes_at), 'set_back', digits(step.set_back))
elseif step.phase ~= 'betting' then
  call('HSET', table_key, 'closes_at', 0)
end
if closes then call('HSET', table_key, 'closed_after', digits(latest_ledger_entry())) end
if step.view then
  call('HSET', table_key, 'view', step.view)
  call('UNLINK', key('tail', name))
else
  call('RPUSH', key('tail', name), step.events)
end
if step.cut_wanted then await_cut(name, step.cut_wanted.shoe, step.cut_wanted.player_id) end
if step.squeeze then await_squeeze(name, step.squeeze) end
if step.secret then call('HSET', key('secrets'), name, step.secret) end
if step.board then call('XADD', key('boards', name), step.board.id, 'shoe', step.board.shoe) end
for _, entry in ipairs(step.history) do
  call('XADD', key('history', name), entry.id, 'event', entry.event)
  if entry.index then call('HSET', key('shoes', name), entry.index, entry.id) end
end
feed_append('events', step.events)
if asked then
  call('SET', key('done', asked.request), '', 'EX', asked.remember_seconds)
  nudge(name)
end
return reply(facts(name))
