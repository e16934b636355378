"""Ways to reach the players: Telegram and the terminal."""
