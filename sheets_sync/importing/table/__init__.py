"""A party as a table, upright or on its side."""
