"""Writes docs/reference.md from the declarations and docstrings."""

import inspect
import math
from pathlib import Path

import notebook_particles as nbp
from notebook_particles.model.properties.base import REQUIRED, HasProperties
from notebook_particles.model.properties.numeric import NumericProperty
from notebook_particles.model.properties.simple import Option

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"
FIRST = ["Effect", "Emitter", "Camera"]


def summary(item):
    return " ".join(inspect.getdoc(item).split("\n\n")[0].split()).replace("``", "`")


def takes(declared):
    if isinstance(declared, Option):
        return ", ".join(f"`{choice!r}`" for choice in declared.choices)
    if not isinstance(declared, NumericProperty):
        return ""
    limits = [] if declared.kind == "color" else [("≥", declared.min), ("≤", declared.max)]
    words = [
        declared.unit or declared.kind,
        *(f"{sign} {end:,.12g}" for sign, end in limits if math.isfinite(end)),
    ]
    forms = {"per particle": declared.varies, "shape": declared.shapes, "curve": declared.curves}
    return ", ".join(words + [form for form, allowed in forms.items() if allowed])


def call(name, function):
    parameters = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
    return f"`{name}{inspect.Signature([p for p in parameters if p.name != 'self'])}`"


def section(name):
    item = getattr(nbp, name)
    yield f"## {name}\n"
    yield (f"{call(name, item)}: " if inspect.isfunction(item) else "") + f"{summary(item)}\n"
    if not inspect.isclass(item):
        return
    if issubclass(item, HasProperties) and item.properties:
        yield "| Property | Default | Takes | Meaning |\n|---|---|---|---|"
        for key, declared in item.properties.items():
            default = "required" if declared.typed_default is REQUIRED else f"`{declared.typed_default!r}`"
            yield f"| `{key}` | {default} | {takes(declared)} | {declared.help} |".replace("|d|", r"\|d\|")
        yield ""
    owners = [item, *([item.__base__] if item is nbp.Effect else [])]
    members = {key: getattr(item, key) for owner in owners for key in vars(owner) if not key.startswith("_")}
    for key, member in members.items():
        if isinstance(member, property) and member.__doc__:
            yield f"- `{key}`: {summary(member)}"
        elif inspect.isroutine(member) and member.__doc__:
            yield f"- {call(key, member)}: {summary(member)}"
    yield ""


def page():
    names = FIRST + [name for name in sorted(nbp.__all__) if name not in FIRST]
    head = (
        "# Reference\n\nWritten by `scripts/generate` from the declarations. A property that takes a value *per "
        "particle* also takes a\nrange or a distribution. Effects, layers and cameras have `update(**changes)` and "
        "`copy()`; they and all values\nhave `replace(**changes)`.\n"
    )
    lines = [line for name in names if not inspect.ismodule(getattr(nbp, name)) for line in section(name)]
    return "\n".join([head, *lines]).replace("\n\n\n", "\n\n").rstrip() + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
