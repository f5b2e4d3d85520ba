"""Running a private redis-server, and installing one if need be."""
