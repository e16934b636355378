"""What the rules are likely to bring: odds, sensible play and simulations."""
