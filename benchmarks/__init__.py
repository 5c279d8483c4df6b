"""Speed beside the peers, every answer checked. docs/performance.md has the results."""
