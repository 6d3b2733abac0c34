"""How every command prints: results on stdout, errors and warnings on stderr."""

import json
import sys
from collections.abc import Sequence

# A user's file must not be able to send the terminal escape sequences through a message.
_CONTROLS = {code: "\ufffd" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"}


def printable(text: str) -> str:
    return text.translate(_CONTROLS)


def show_json(document: object) -> None:
    print(json.dumps(document, ensure_ascii=False))


def show_errors(messages: Sequence[str]) -> None:
    for message in messages:
        print(f"Error: {printable(message)}", file=sys.stderr)
    if len(messages) > 1:
        print(f"{len(messages)} problems.", file=sys.stderr)


def show_warnings(messages: Sequence[str]) -> None:
    for message in messages:
        print(f"Warning: {printable(message)}", file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
