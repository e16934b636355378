"""Whose turn it is, orders, and automatic play."""
