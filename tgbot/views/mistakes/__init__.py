"""What is said back about words that could not be read. Callers import their subject as `says`.

Each is `Final`, so that mypy checks what is put in its braces.
"""
