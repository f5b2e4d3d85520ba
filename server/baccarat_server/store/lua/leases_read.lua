#!lua flags=no-writes
-- uses: leases
return live_processes()
