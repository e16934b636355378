"""Commands about a hero and their things."""
