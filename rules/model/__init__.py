"""The game's values: what is stored, what can be tried, and what happens."""
