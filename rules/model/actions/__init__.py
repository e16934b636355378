"""Everything that can be tried, as values. `rules.play` carries them out."""
