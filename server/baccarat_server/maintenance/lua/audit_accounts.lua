#!lua flags=no-writes
-- uses: ledger, wallets
-- One page of a wallet's accounts, and the ledger entry that they are as of.
local page = call('HSCAN', accounts_key(args.wallet), args.cursor, 'COUNT', args.count)
return reply{as_of = latest_ledger_entry(), cursor = page[1], flat = page[2]}
