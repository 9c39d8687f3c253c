"""The table as an immutable value, and its rules. Nothing here reads a clock or a store."""
