"""Commands of a game over days."""
