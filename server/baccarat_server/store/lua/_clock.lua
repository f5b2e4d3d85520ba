local SMALLEST_STEP_MS = 500

-- How far Redis's clock has gone back since lease_renew last noted it.
local function unnoted_step(house, time)
  local step = (house.clock or 0) - time
  return step >= SMALLEST_STEP_MS and step or 0
end

-- How far Redis's clock has been set back in all.
local function clock_set_back(time)
  local house = fields(key('house'), 'set_back', 'clock')
  return (house.set_back or 0) + unnoted_step(house, time)
end

-- A time that never goes back.
local function steady(time)
  return time + clock_set_back(time)
end

-- `t` has a table's `closes_at`, and the `set_back` of the moment when that was set.
local function is_before_deadline(t, time)
  local closes_at = tonumber(t.closes_at or 0)
  return closes_at > 0 and steady(time) < closes_at + (t.set_back or 0)
end
