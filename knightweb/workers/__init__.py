"""Searches run in warm processes that can be killed, so nothing a user asks for can hang."""
