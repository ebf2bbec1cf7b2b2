"""XML as editors leave it."""

from __future__ import annotations

import json
import re


def well_formed(data: bytes) -> bytes:
    """Without the two things that editors add and XML forbids: a blank first line, and a stale declaration."""
    encoding = json.detect_encoding(data)  # It reads the byte-order mark, and knows nothing of JSON.
    if encoding == "utf-8":  # No mark, so the parser goes by the declaration.
        return data.lstrip()
    return re.sub(r"\A\s*<\?xml[^>]*>", "", data.decode(encoding)).encode()
