"""The OpenAPI document as one page, which needs no script and loads nothing."""

import base64
import hashlib
from importlib.resources import files

import jinja2
from markupsafe import Markup

from adapters.reference.schemas import Json
from messaging.subjects import EVENTS

_STYLE = files(__package__).joinpath("templates/reference.css").read_text("utf-8")
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
POLICY = f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; frame-ancestors 'none'"


def _with_code(text: str) -> Markup:
    """Marks up what stands between backticks."""
    return Markup().join(
        Markup("<code>%s</code>") % part if at % 2 else part for at, part in enumerate(text.split("`"))
    )


def page(document: Json) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["with_code"] = _with_code
    groups: dict[str, list[tuple[str, str, Json]]] = {}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            groups.setdefault(operation["tags"][0], []).append((method.upper(), path, operation))
    template = environment.get_template("reference.html")
    return template.render(document, groups=groups, style=Markup(_STYLE), events=EVENTS)
