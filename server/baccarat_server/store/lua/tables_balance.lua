#!lua flags=allow-oom
-- uses: clock, feed, leases
-- Move some tables from the processes that lead the most to those that lead the fewest. Every
-- process asks, and the first by name acts. Steps are fenced, so a move is safe at any moment, but
-- it takes a few milliseconds, so only a table with nothing due moves.
local MOST_MOVES, TOLERANCE, CALM_MS = 50, 0.1, 100
local time = now()
-- A process that is late to renew its lease may be frozen or dead.
local processes = call('ZRANGEBYSCORE', key('processes'), digits(time + LEASE_MS / 2),
  digits(time + 2 * LEASE_MS))
table.sort(processes)
if #processes < 2 then return end

local function is_even(fewest, most)
  return most - fewest <= math.max(1, most * TOLERANCE)
end

-- `leaders` has every table that the house has had, so it is read only if the processes' own
-- counts are uneven.
local own, reported = key('led', args.process), {}
if call('ZSCORE', key('processes'), args.process) and tonumber(call('GET', own)) ~= args.led then
  call('SET', own, args.led)
end
if processes[1] ~= args.process then return end
for i, process in ipairs(processes) do reported[i] = tonumber(call('GET', key('led', process)) or 0) end
if is_even(math.min(unpack(reported)), math.max(unpack(reported))) then return end

local led, counts, leaders = {}, {}, call('HGETALL', key('leaders'))
for _, process in ipairs(processes) do led[process] = {} end
for i = 1, #leaders, 2 do
  local tables = led[leaders[i + 1]]
  if tables then tables[#tables + 1] = leaders[i] end
end
for process, tables in pairs(led) do counts[process] = #tables end

local function take_calm(tables)
  while #tables > 0 do
    local name = table.remove(tables)
    local t = fields(key('table', name), 'phase', 'closes_at')
    local has_time = t.phase == 'betting' and tonumber(t.closes_at) - time > CALM_MS
    if has_time or t.phase == 'idle' or t.phase == 'showing' or t.phase == 'closed' then
      return name
    end
  end
end

for _ = 1, MOST_MOVES do
  table.sort(processes, function(a, b) return counts[a] < counts[b] end)
  local fewest, most = processes[1], processes[#processes]
  if is_even(counts[fewest], counts[most]) then return end
  local name = take_calm(led[most])
  if not name then return end
  call('HSET', key('leaders'), name, fewest)
  feed_append('woken', {table = name})
  counts[most], counts[fewest] = counts[most] - 1, counts[fewest] + 1
end
