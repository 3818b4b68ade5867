"""Long runs: one writer to an output, and going on where a killed run stopped."""
