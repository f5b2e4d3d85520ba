-- uses: allowance, clock, controls, feed, names
local ORDERS_PER_MINUTE, GAMES_PER_MINUTE, ORDERS_REMEMBERED = 600, 30, 1000

-- A game's purses are never archived, so an owner may start games no faster than rounds.
local function may_start_game(name)
  return not args.by or is_allowed(key('orders', name, 'games'), GAMES_PER_MINUTE)
end

-- A restore may have left a guest without a profile.
local function is_guest(name, player)
  return call('HEXISTS', key('guests', name), player) == 1 and name_of(player)
end

-- Give an order at `args.table`, from the player `args.by` or else from the operator. `carry_out`
-- returns a refusal, before it has written anything, or else nothing.
local function order(carry_out)
  local name, done, time = args.table, key('done', 'orders', args.table), steady(now())
  local done_at = tonumber(call('ZSCORE', done, args.request))
  if not done_at or time - done_at > 1000 * args.remember_seconds then
    local t = fields(key('table', name), 'settings', 'owner')
    if not t.settings then return reply{refused = 'no_such_table'} end
    if args.by and t.owner ~= args.by then return reply{refused = 'not_owner'} end
    if args.by and not is_allowed(key('orders', name), ORDERS_PER_MINUTE) then
      return reply{refused = 'too_fast'}
    end
    local refusal = carry_out(name)
    if refusal then return reply{refused = refusal} end
    call('ZADD', done, digits(time), args.request)
    call('ZREMRANGEBYRANK', done, 0, -ORDERS_REMEMBERED - 1)
    call('EXPIRE', done, REMEMBER_SECONDS)
    nudge(name)
  end
  return reply{feed_position = feed_position()}
end
