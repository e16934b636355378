"""What tags do: conditions, powers, traps, and the entries of «Справочник»."""
