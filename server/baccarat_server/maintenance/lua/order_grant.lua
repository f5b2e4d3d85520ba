-- uses: grants
-- Returns the balance afterwards, or nothing if that would be too much.
local account = read_account('', args.player)
if is_granted(args.request) then return account.balance end
if account.balance + args.amount > args.most then return false end
return grant_once(args.request, '', '', args.player, args.amount, 'host').balance
