"""The spreadsheet: layout, merge and back ends. Internal: not a public API."""
