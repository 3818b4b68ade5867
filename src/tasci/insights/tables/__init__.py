"""The report's tables, each a list of named rows. Counts are of reviews, and shares run from 0 to 1."""
