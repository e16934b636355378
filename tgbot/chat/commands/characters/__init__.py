"""Heroes and creatures."""
