-- uses: contests, wallets
-- A page of a table's standings, and how many rows they have, without the players in `hidden`.
-- A contest's have every entrant, who each began with `chips`.
local function standings_in(name, wallet, chips, offset, limit)
  local scores = results_key('standings', name, wallet)
  local hidden, is_hidden = {}, {}
  for _, player in ipairs(chips and {} or call('HKEYS', key('hidden'))) do
    local place = call('ZREVRANK', scores, player)
    if place then hidden[#hidden + 1], is_hidden[player] = place, true end
  end
  table.sort(hidden)
  local start = offset
  for _, place in ipairs(hidden) do
    if place <= start then start = start + 1 end
  end

  local rows = {}
  local flat = call('ZREVRANGE', scores, digits(start), digits(start + limit + #hidden - 1), 'WITHSCORES')
  for i = 1, #flat, 2 do
    if #rows < limit and not is_hidden[flat[i]] then
      local profile, net = cjson.decode(call('HGET', key('players'), flat[i])), tonumber(flat[i + 1])
      local above, rank = rows[#rows], offset + #rows + 1
      if not above then
        local better = call('ZCOUNT', scores, '(' .. flat[i + 1], '+inf')
        rank = better + 1
        for _, place in ipairs(hidden) do
          if place < better then rank = rank - 1 end
        end
      elseif above.net == net then
        rank = above.rank
      end
      rows[#rows + 1] = {
        player_id = flat[i], name = profile.name, bot = profile.bot, rank = rank, net = net,
        chips = chips and chips + net,
      }
    end
  end
  return rows, call('ZCARD', scores) - #hidden
end

local function standings_page(name, offset, limit)
  local wallet = wallet_at(name)
  return standings_in(name, wallet, contest_chips(name), offset, limit)
end
