"""Taking text and files into the notebook."""
