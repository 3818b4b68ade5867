"""Scripts that measure speed and reproduce the papers' tables."""
