"""What the reports of `load` and `simulate` share."""
