"""The wording of spreadsheets and imports."""
