from typing import IO, Any

import msgspec
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

MAX_DEPTH = 10


class StrictJSONParser(JSONParser):
    """DRF's own lets through half a surrogate pair, and fails on deep nesting."""

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        try:
            data = msgspec.json.decode(stream.read())
            _require_shallow(data, MAX_DEPTH)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise ParseError(f"That is not JSON in UTF-8. {error}", "malformed") from error
        except RecursionError as error:
            raise ParseError("That JSON is nested too deeply.", "malformed") from error
        return data


def _require_shallow(node: Any, room: int) -> None:
    if isinstance(node, dict | list):
        if not room:
            raise RecursionError
        for child in node.values() if isinstance(node, dict) else node:
            _require_shallow(child, room - 1)
