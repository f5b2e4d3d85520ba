#!lua flags=allow-oom
-- uses: lease_end
end_lease(args.process)
