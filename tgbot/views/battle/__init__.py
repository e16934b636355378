"""A battle in words: what happens in it, how it stands, and its buttons."""
