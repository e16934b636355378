"""The game as frozen values and pure functions. Internal: not a public API."""
