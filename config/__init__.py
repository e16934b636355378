"""Settings and the TOML data that ships with the bot. Internal: not a public API."""
