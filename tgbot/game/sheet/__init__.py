"""The spreadsheet's links and imports."""
