"""Leading tables: this process's lease, and a coordinator that drives each table's dealer."""
