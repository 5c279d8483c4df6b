"""Scenes as the page's HTML and SVG."""
