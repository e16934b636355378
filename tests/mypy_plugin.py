"""Makes mypy report the members of an enum that a table passed to `for_each_member` lacks."""

from mypy.nodes import DictExpr, MemberExpr
from mypy.plugin import FunctionContext, Plugin
from mypy.types import Instance, Type, get_proper_type


def _check(context: FunctionContext) -> Type:
    table, returned = context.args[0][0], get_proper_type(context.default_return_type)
    if isinstance(table, DictExpr) and isinstance(returned, Instance):
        listed = {key.name for key, _ in table.items if isinstance(key, MemberExpr)}
        enum = get_proper_type(returned.args[0])
        members = enum.type.enum_members if isinstance(enum, Instance) else []
        if missing := [name for name in members if name not in listed]:
            context.api.fail(f"No wording for {', '.join(missing)}", context.context)
    return returned


class Tables(Plugin):
    def get_function_hook(self, fullname: str):
        return _check if fullname == "tgbot.views.words.for_each_member" else None


def plugin(_version: str) -> type[Plugin]:
    return Tables
