"""The table's own rules: pure functions from one table to the next."""
