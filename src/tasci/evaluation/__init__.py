"""Scoring a model against labels, and drawing a sample for a person to label."""
