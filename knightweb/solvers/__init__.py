"""The searches. No Flask and no I/O; each takes a Budget and never changes its puzzle."""
