"""SQLite: one module for each table."""
