#!lua flags=no-writes
-- One page of a purse's accounts, and the ledger entry that they are as of.
local page = call('HSCAN', accounts_key(ARGV[1]), ARGV[2], 'COUNT', ARGV[3])
return {next_ledger_entry() - 1, page[1], page[2]}
