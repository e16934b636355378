"""The spreadsheet and imports."""
