"""Things and coins."""
