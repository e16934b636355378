"""Someone in a chat."""

from rules.model.value import Value


class Person(Value):
    id: int
    name: str
