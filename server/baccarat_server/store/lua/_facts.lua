-- uses: clock, contests, cutters, deal, dealing, names, positions, presence, squeezers
local function is_at(name, seq)
  return tonumber(call('HGET', key('table', name), 'seq') or 0) == seq
end

local function leads(process, name, seq)
  return call('HGET', key('leaders'), name) == process and (not seq or is_at(name, seq))
end

-- As table.state.Facts.
local function facts(name)
  local house, time = fields(key('house'), 'epoch', 'founded'), now()
  local t = fields(key('table', name), 'settings', 'removed', 'closed', 'paused', 'end_shoe',
    'game', 'nudges', 'phase', 'entropy', 'turned')
  local person = acting_dealer(name)
  local others = call('HLEN', key('present', name))
  if person then others = others - call('HEXISTS', key('present', name), person) end
  return {
    settings = t.settings, now = time, set_back = clock_set_back(time),
    epoch = tonumber(house.epoch), founded = tonumber(house.founded),
    removed = t.removed == '1', paused = t.paused == '1', shoe_to_end = tonumber(t.end_shoe),
    closed = t.closed == '1', game = tonumber(t.game), nudges = tonumber(t.nudges),
    occupied = is_occupied(name), all_ready = all_ready(name), unsettled = count_unpaid(name),
    contest = contest_order(name), has_players = others > 0,
    person = person and {player_id = person, name = name_of(person) or ''},
    squeezers_here = t.phase == 'squeezing' and squeezers_here(name) or nil, turned = t.turned,
    cutter = next_cutter(name), entropy = t.phase == 'cutting' and t.entropy or nil,
  }
end

-- As store.rounds._Loaded.
local function stored_table(name)
  local t = fields(key('table', name), 'phase', 'notes', 'view')
  t.secret, t.tail = call('HGET', key('secrets'), name), call('LRANGE', key('tail', name), 0, -1)
  return {facts = reply(facts(name)), saved = t.phase and t}
end
