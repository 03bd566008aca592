import re
from pathlib import Path

import rules

PAGE = (Path(__file__).parents[3] / "docs" / "python.md").read_text(encoding="utf-8")


def test_the_manuals_example_wounds_the_guard():
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    assert names["after"].tokens[1].sheet["hp"] < 6


def test_the_manual_names_everything_that_is_public():
    assert [name for name in rules.__all__ if not re.search(rf"`{name}\b", PAGE)] == []
