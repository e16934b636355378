"""A live Google spreadsheet."""
