"""Heroes and allies: their cards, their making and their growth."""
