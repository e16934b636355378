"""The battlefield as players see it. Only `draw` and its helpers load Pillow."""
