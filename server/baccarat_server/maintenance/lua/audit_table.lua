#!lua flags=no-writes
-- The latest ledger entry, a table's round as of then, and how many of its bettors are unpaid.
local t = call('HMGET', key('table', ARGV[1]), 'round', 'paid')
local unpaid = call('LLEN', key('bettors', ARGV[1])) - (t[2] or 0)
return {next_ledger_entry() - 1, tonumber(t[1] or 0), unpaid}
