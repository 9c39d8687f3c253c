"""What `robustness.fuzz` feeds to each reader.

A target takes a `Random`, and yields pairs without end: an input, and a function that reads it.
"""
