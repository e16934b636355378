"""Wording. A view shows the arithmetic and decides nothing."""
