"""Merging terms that mean the same."""
