"""Pages, tables and clocks."""
