"""Moves, powers, orders, and the making of an encounter."""
