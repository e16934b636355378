"""Conditions, and what they and a character's things do to its numbers."""
