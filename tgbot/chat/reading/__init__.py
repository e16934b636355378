"""From typed words to characters, things and numbers."""
