"""What a tab holds: its grid, columns, cells, records and looks."""
