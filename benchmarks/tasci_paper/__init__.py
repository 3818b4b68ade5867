"""The TASCI paper's table. Run `python -m benchmarks.tasci_paper DATA`."""
