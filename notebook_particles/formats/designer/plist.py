"""The container that cocos2d and Axmol read: a property list, XML or binary."""

from __future__ import annotations

import plistlib
import re
from collections.abc import Mapping
from typing import Any

from .markup import well_formed
from .settings import Settings


def parse(data: bytes) -> Settings:
    try:
        if data.startswith(b"bplist"):
            root = plistlib.loads(data)
        else:
            # As text, a number may have a decimal comma, and a bad one is reported with its key.
            xml = re.sub(rb"(</?)(?:real|integer)\b", rb"\1string", well_formed(data))
            root = plistlib.loads(xml, fmt=plistlib.FMT_XML)
    except Exception as error:  # plistlib lets IndexError, AttributeError and others out of a malformed file.
        raise ValueError(f"it is damaged, or is not a property list: {str(error).rstrip('.')}.") from error
    entries = root.items() if isinstance(root, dict) else ()
    settings = Settings((key, key, value) for key, value in entries if isinstance(key, str))
    if "maxParticles" not in settings:
        kind = "a sprite sheet, not a particle effect" if "frames" in settings else "not a particle effect"
        raise ValueError(f"it has no maxParticles key, so it is {kind}.")
    return settings


def serialize(values: Mapping[str, Any]) -> bytes:
    return plistlib.dumps(dict(values))
