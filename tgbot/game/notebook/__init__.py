"""Carrying out what is asked of the notebook."""
