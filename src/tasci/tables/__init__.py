"""Feedback files in, result files out: `reading` makes a `Table`, `records` analyses it, `writing` saves that."""
