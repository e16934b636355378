"""Battles under either system."""
