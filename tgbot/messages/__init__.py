"""What passes between the game and a transport."""
