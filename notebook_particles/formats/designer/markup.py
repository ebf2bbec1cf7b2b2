"""XML as editors leave it."""

from __future__ import annotations

import json
import re

MOST_TAGS = 100_000  # Parsing millions would take seconds.


def well_formed(data: bytes) -> bytes:
    """Without the two things that editors add and XML forbids: a blank first line, and a stale declaration."""
    if data.count(b"<") > MOST_TAGS:
        raise ValueError(f"it has over {MOST_TAGS:,} tags, and an effect has about 200")
    encoding = json.detect_encoding(data)  # It reads the byte-order mark, and knows nothing of JSON.
    if encoding == "utf-8":  # No mark, so the parser goes by the declaration.
        return data.lstrip()
    return re.sub(r"\A\s*<\?xml[^>]*>", "", data.decode(encoding)).encode()
