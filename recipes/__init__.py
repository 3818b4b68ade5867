"""Scripts that build the packaged model."""
