-- A player's field of `recent` has their latest two settlements at a table, newest first, a line
-- each: [verdict, balance, version, net, [hands, best win]]. A verdict starts with its round.
-- A player who began there in store format 1 has no totals.

-- The newest line, its round, and its totals as strings.
local function read_recent(recent)
  local line = recent:sub(1, (recent:find('\n', 1, true)))
  return line, tonumber(line:match('^%[%[(%d+)')), line:match('%[(%d+),(%d+)%]%]\n', -32)
end
