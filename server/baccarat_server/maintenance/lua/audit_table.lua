#!lua flags=no-writes
-- uses: ledger, positions
local t = fields(key('table', args.table), 'round', 'seq')
return reply{
  as_of = latest_ledger_entry(), round = tonumber(t.round or 0), seq = tonumber(t.seq or 0),
  unpaid = count_unpaid(args.table),
}
