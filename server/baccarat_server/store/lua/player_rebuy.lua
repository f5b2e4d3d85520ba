-- uses: contests, grants
local account = read_account(args.wallet, args.player)
if account and is_granted(args.request) then return reply(account) end
local name = args.wallet:match('^[^:]+')
if name and contest_order(name) then return reply{refused = 'contest_running'} end
if not account then return reply{refused = 'unknown'} end
if account.balance >= math.min(args.below, args.up_to) then return reply{refused = 'solvent'} end
if account.staked > 0 then return reply{refused = 'staked'} end
if args.wallet ~= '' then call('HINCRBY', key('rebuys', args.wallet), args.player, 1) end
local amount = args.up_to - account.balance
return reply(grant_once(args.request, args.process, args.wallet, args.player, amount, 'rebuy'))
