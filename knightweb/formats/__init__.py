"""Puzzles and answers as links, text, files and pictures."""
