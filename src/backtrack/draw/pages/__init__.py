"""Self-contained HTML pages. Each extends `page.html`, and has the controls of `player.js`."""

import functools
import re
from importlib.resources import files
from typing import Any


def _source(name: str) -> str:
    """A page joins its scripts into one, so the `import` and `export` that `backtrack web` needs are removed."""
    package, _, file = name.partition("/")
    text = files(package).joinpath(file).read_text(encoding="utf-8")
    return re.sub(r"(?m)^import .*\n|^export ", "", text) if file.endswith(".js") else text


@functools.cache
def _environment() -> Any:
    import jinja2

    environment = jinja2.Environment(loader=jinja2.FunctionLoader(_source), autoescape=True, trim_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def render_template(template: str, **values: Any) -> str:
    """Fill in a template, which is named as `package/file`. Values are escaped."""
    return _environment().get_template(template).render(values)
