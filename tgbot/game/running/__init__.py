"""Carrying out what is asked of the campaign itself, and not of the rules."""
