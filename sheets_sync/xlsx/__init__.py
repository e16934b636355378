"""A workbook file."""
