"""For players and setters: hints, uniqueness and new puzzles."""
