#!lua flags=allow-oom
-- Mark a player present, and read their own state at the table. Nothing if the token is revoked.
local process, lease_ms, name, player, token, practice = unpack(ARGV)
if call('HGET', key('tokens'), token) ~= player then return false end
hold_lease(process, lease_ms)
if call('SISMEMBER', key('online', process), player) == 0 then go_online(process, player) end
if call('SADD', key('seats', process), name .. ' ' .. player) == 1 then
  call('HINCRBY', key('present', name), player, 1)
end
wake_if_idle(name)

local t = call('HMGET', key('table', name), 'round', 'purse')
local round, purse = tonumber(t[1] or 0), t[2] or ''
local balance, version = read_account(purse, player)
if not balance then balance, version = grant(purse, player, tonumber(practice), 'new_player') end
local rev, stakes, position = 0, '{}', call('HGET', key('positions', name), player)
if position and struct.unpack(POSITION, position) == round then
  rev = select(2, struct.unpack(POSITION, position))
  local paid = call('HEXISTS', key('paid', name .. ':' .. digits(round)), player) == 1
  if not paid then stakes = position:sub(STAKES_AT) end
end
local house, book = call('HMGET', key('house'), 'epoch', 'feed'), book_of(name, purse)
return {
  tonumber(house[1]), tonumber(house[2]), round, rev, stakes,
  call('SISMEMBER', key('ready', name), player), balance, version, purse,
  tonumber(call('ZSCORE', key('standings', book), player) or 0),
  call('HGET', key('recent', book), player) or '',
}
