"""Exports, saved analyses and data frames, to one list of analysed reviews."""
