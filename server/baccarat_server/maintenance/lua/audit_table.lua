#!lua flags=no-writes
-- uses: ledger, positions
local round = tonumber(call('HGET', key('table', args.table), 'round') or 0)
return reply{as_of = latest_ledger_entry(), round = round, unpaid = count_unpaid(args.table)}
