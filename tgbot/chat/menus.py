"""The commands that Telegram offers on «/». The rest can still be typed, and /help has them all."""

from tgbot.chat import registry

CommandList = list[tuple[str, str]]

_FOR_ALL = "me check roll inv party turn attack recap shop new help start"
# These refuse nobody, since a player may look, but it is a GM who works with them.
_FOR_GMS = "battle field effect set hp give coins scene note whisper bestiary define sim settings"


def for_players(private: bool, app: bool) -> CommandList:
    names = _FOR_ALL.split()
    if private:
        names += ["whisper", "game"]
    return _menu(["app", *names] if app else names)


def for_gms(private: bool, app: bool) -> CommandList:
    own = [command.name for command in registry.commands() if command.gm]
    shared = [name for name, _ in for_players(private, app)]
    return _menu([*_FOR_GMS.split(), *own, *shared, "gm", "export"])


def _menu(names: list[str]) -> CommandList:
    return [(name, registry.by_name()[name].about) for name in dict.fromkeys(names)]
