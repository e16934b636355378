"""Keeping campaigns in step with their spreadsheets and workbook files."""
