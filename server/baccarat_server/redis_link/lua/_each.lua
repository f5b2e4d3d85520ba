-- The end of a script that takes several calls at once. Its text is the function `answer`.
local replies = {}
for i, one in ipairs(args.each) do
  args = one
  local succeeded, outcome = pcall(answer)
  replies[i] = not succeeded and {err = outcome.err or 'ERR ' .. outcome} or outcome or false
end
return replies
