"""Reading a spreadsheet in a layout of the group's own. docs/import.md gives the method."""
