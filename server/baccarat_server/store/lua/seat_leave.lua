#!lua flags=allow-oom
-- together: departures
-- uses: deal, feed, seats
-- A process lets go of a player's seat. Unless they only dropped out, it is free at once.
local name, player = args.table, args.player
if call('SREM', key('seats', args.process), name .. ' ' .. player) == 1 then
  drop_seat(args.process, name, player, grace_end())
end
if not args.dropped then
  free_seat_if_away(name, player)
  if all_ready(name) then nudge(name) end
end
