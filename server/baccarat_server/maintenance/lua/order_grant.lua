-- uses: grants
-- Returns the balance afterwards, or else why there was no grant.
local account = read_account(args.wallet, args.player)
if not account then return 'unknown' end
if is_granted(args.request) then return account.balance end
if account.balance + args.amount > args.most then return 'too_much' end
return grant_once(args.request, 'host', args.wallet, args.player, args.amount, 'host').balance
