"""What play keeps in Redis. docs/architecture.md lists the keys."""
