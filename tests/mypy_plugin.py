"""Makes mypy report what a feature has forgotten: a wording, a command, a button or a control."""

import ast
from functools import cache
from pathlib import Path

from mypy.nodes import DictExpr, Expression, MemberExpr, OpExpr
from mypy.plugin import ClassDefContext, FunctionContext, Plugin, ReportConfigContext
from mypy.types import Instance, Type, get_proper_type

ROOT = Path(__file__).parents[1]
# For each member of `Via`: what it is, and where such actions are made.
WAYS = {
    "WORDS": ("command", ["tgbot/chat"]),
    "BUTTON": ("button in the chat", ["tgbot/views", "tgbot/game/battle/menu.py"]),
    "APP": ("control in the app", ["tgbot/transports/web", "tgbot/game/battle/menu.py"]),
}
DECLARING = ("rules.model.actions.", "tgbot.actions.", "tgbot.campaign.menus")


@cache
def _made(way: str) -> frozenset[str]:
    """The names that are called there, or handed to `partial`."""
    places = (ROOT / place for place in WAYS[way][1])
    files = (file for place in places for file in [*place.rglob("*.py")] or [place])
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    called = [call.args[0] if ast.unparse(call.func) == "partial" else call.func for call in calls]
    return frozenset(getattr(each, "attr", getattr(each, "id", "")) for each in called)


def _declared(via: Expression | None) -> set[str]:
    if isinstance(via, OpExpr):
        return _declared(via.left) | _declared(via.right)
    name = via.name if isinstance(via, MemberExpr) else "ALL"
    return {"ALL": set(WAYS), "CHAT": {"WORDS", "BUTTON"}}.get(name, {name})


def _check_ways(context: ClassDefContext) -> None:
    name, declared = context.cls.name, _declared(context.cls.keywords.get("via"))
    for way, (what, places) in WAYS.items():
        if way in declared and name not in _made(way):
            advice = f"make it in {places[0]}, or leave {way} out of its `via`"
            context.api.fail(f"{name} has no {what}: {advice}", context.cls)


def _check_table(context: FunctionContext) -> Type:
    table, returned = context.args[0][0], get_proper_type(context.default_return_type)
    if isinstance(table, DictExpr) and isinstance(returned, Instance):
        listed = {key.name for key, _ in table.items if isinstance(key, MemberExpr)}
        enum = get_proper_type(returned.args[0])
        members = enum.type.enum_members if isinstance(enum, Instance) else []
        if missing := [name for name in members if name not in listed]:
            context.api.fail(f"No wording for {', '.join(missing)}", context.context)
    return returned


class Forgotten(Plugin):
    def get_function_hook(self, fullname: str):
        return _check_table if fullname == "tgbot.views.words.for_each_member" else None

    def get_base_class_hook(self, fullname: str):
        return _check_ways if fullname == "rules.model.actions.base.BaseAction" else None

    def report_config_data(self, ctx: ReportConfigContext):
        """Actions do not import what makes them, so the cache must be told when that changes."""
        if not ctx.id.startswith(DECLARING):
            return None
        body = ast.parse(Path(ctx.path).read_bytes()).body
        names = [node.name for node in body if isinstance(node, ast.ClassDef)]
        return [[name, way] for name in names for way in WAYS if name not in _made(way)]


def plugin(_version: str) -> type[Plugin]:
    return Forgotten
