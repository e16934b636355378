"""What each screen shows and offers. Templates lay it out."""
