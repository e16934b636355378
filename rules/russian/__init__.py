"""Russian word forms, for reading what people type."""
