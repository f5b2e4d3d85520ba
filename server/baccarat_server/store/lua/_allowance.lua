-- Count one more against a limit for each minute, or return false. A limit of 0 is none.
local function is_allowed(counter, per_minute)
  if per_minute == 0 then return true end
  if tonumber(call('GET', counter) or 0) >= per_minute then return false end
  call('INCR', counter)
  -- LT also shortens a minute that began before the clock was set back.
  call('EXPIRE', counter, 60, 'LT')
  return true
end
