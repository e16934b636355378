"""What happens to things and coins."""
