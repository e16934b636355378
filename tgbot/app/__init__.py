"""The `prival` program."""
