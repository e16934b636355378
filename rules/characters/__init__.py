"""Characters: finding, making and editing them, and what they bear."""
