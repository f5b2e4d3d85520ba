-- uses: controls, feed
-- Give an order at `args.table`, from the player `args.by` or else from the operator. `carry_out`
-- returns a refusal, before it has written anything, or else nothing.
local ORDERS_PER_MINUTE = 600

local function order(carry_out)
  local name, done = args.table, key('done', args.request)
  if call('EXISTS', done) == 0 then
    local t = fields(key('table', name), 'settings', 'owner')
    if not t.settings then return reply{refused = 'no_such_table'} end
    if args.by and t.owner ~= args.by then return reply{refused = 'not_owner'} end
    local count = key('orders', name)
    if args.by and tonumber(call('GET', count) or 0) >= ORDERS_PER_MINUTE then
      return reply{refused = 'too_fast'}
    end
    local refusal = carry_out(name)
    if refusal then return reply{refused = refusal} end
    call('SET', done, '', 'EX', args.remember_seconds)
    call('INCR', count)
    call('EXPIRE', count, 60, 'LT')
    nudge(name)
  end
  return reply{feed_position = feed_position()}
end
