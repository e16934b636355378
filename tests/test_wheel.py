from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_the_mini_apps_templates_and_static_files():
    packed = {Path(file.path) for file in WheelBuilder(str(ROOT)).recurse_included_files()}
    web = ROOT / "tgbot/transports/web"
    needed = {*(web / "templates").iterdir(), *(web / "static").iterdir()}
    assert web / "static/app.js" in needed
    assert needed - packed == set()
