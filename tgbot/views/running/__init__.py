"""The wording of what happens to the campaign itself."""
