-- uses: clock, contests, cutters, deal, positions, presence
local function leads(process, name, seq)
  return call('HGET', key('leaders'), name) == process
    and (not seq or tonumber(call('HGET', key('table', name), 'seq') or 0) == seq)
end

-- As table.state.Facts.
local function facts(name)
  local house, time = fields(key('house'), 'epoch', 'founded'), now()
  local t = fields(key('table', name), 'settings', 'removed', 'closed', 'paused', 'end_shoe',
    'game', 'nudges', 'phase', 'entropy')
  return {
    settings = t.settings, now = time, set_back = clock_set_back(time),
    epoch = tonumber(house.epoch), founded = tonumber(house.founded),
    removed = t.removed == '1', paused = t.paused == '1', shoe_to_end = tonumber(t.end_shoe),
    closed = t.closed == '1', game = tonumber(t.game), nudges = tonumber(t.nudges),
    occupied = is_occupied(name), all_ready = all_ready(name), unsettled = count_unpaid(name),
    contest = contest_order(name), has_players = call('EXISTS', key('present', name)) == 1,
    cutter = next_cutter(name), entropy = t.phase == 'cutting' and t.entropy or nil,
  }
end
