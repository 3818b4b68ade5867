"""A page of heat maps that shows where the model looked."""
