"""A campaign as the bot keeps it: its record, what a change touched, and its calendar."""
