"""Commands and their Russian answers, for any transport."""
