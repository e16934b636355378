"""Handlers, by feature. Each turns words into a call of the rules."""
