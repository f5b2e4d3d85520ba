#!lua flags=allow-oom
local process = ARGV[1]
local player = call('HGET', key('tokens'), ARGV[2])
if not player then return false end
local balance, version = read_account('', player)
return {player, call('HGET', key('players'), player), balance, version, go_online(process, player)}
