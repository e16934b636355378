"""Pages, draws and clocks in words."""
