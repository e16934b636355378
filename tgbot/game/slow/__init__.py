"""A game over days: orders, automatic play, the story so far, and the private seat."""
