"""Wording of a game over days."""
