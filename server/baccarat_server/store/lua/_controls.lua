-- uses: feed, names
-- As store.controls.Controls.
local function controls(name)
  local t = fields(key('table', name),
    'settings', 'order', 'removed', 'closed', 'owner', 'locked', 'paused', 'bots', 'pass_key', 'game',
    'contest', 'dealer_id')
  return {
    settings_json = t.settings, order = tonumber(t.order), removed = t.removed == '1',
    closed = t.closed == '1', owner = t.owner, locked = t.locked == '1',
    paused = t.paused == '1', bots = tonumber(t.bots), pass_key = t.pass_key, game = tonumber(t.game),
    contest_ordered = t.contest ~= nil,
    dealer_id = t.dealer_id,
  }
end

-- `news` has `what`, and may have a `player_id` and an `amount`.
local function announce(name, news)
  news.table, news.controls = name, controls(name)
  news.name = news.player_id and name_of(news.player_id)
  feed_append('announced', news)
end
