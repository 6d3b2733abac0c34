"""Which script a text is written in, such as Latin or Cyrillic."""

import re
import unicodedata

# Not a pronunciation, which borrows Greek letters.
_WORD = re.compile(r"(?<!\S)[^\s\[/]\S*")


def script_of(character: str) -> str:
    """The first word of its Unicode name. Japanese mixes three, which count as one."""
    first = unicodedata.name(character, "CJK").partition(" ")[0]
    return "CJK" if first in ("HIRAGANA", "KATAKANA") else first


def cut_at_script(line: str) -> list[str]:
    """In two, before the first word that has a script which the line did not begin in."""
    if line.isascii():
        return [line]
    first: set[str] = set()
    for word in _WORD.finditer(line):
        letters = (each for each in word[0] if unicodedata.category(each) in ("Lu", "Ll", "Lo"))
        scripts = set(map(script_of, unicodedata.normalize("NFKC", "".join(letters))))
        if first and scripts - first:
            return [line[: word.start()], line[word.start() :]]
        first |= scripts
    return [line]
