"""What one request may ask for. The parser holds all of it, so a roll never fails halfway."""

MAX_TEXT = 1000
"""Characters, the label included."""
MAX_EXPRESSION = 100
"""Characters of one roll, without the labels of its terms."""
MAX_NESTING = 5
MAX_DICE = 200
"""Over all rolls, terms and repeats, before explosions and rerolls."""
MAX_SIDES = 10_000
MAX_NUMBER = 1_000_000
MAX_REPEATS = 20
"""Rolls in one line, counting each repeat."""
MAX_CHAIN = 100
"""Explosions or rerolls of one die. Fair dice get this far less than once in 10**12 rolls."""
