"""Phrases without a slash: «бью гоблина» becomes the action of /attack, or an offer of it."""
