"""Cutting text into sentences and words without losing its offsets."""
