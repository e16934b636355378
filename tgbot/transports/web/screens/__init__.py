"""The four screens (`hero`, `fight`, `party`, `gm`) and their parts, by subject."""
