"""Card codes: the name of a card in its QR and in type, the same in every release."""

import hashlib
import re
import unicodedata

from pnp.base.errors import PnpError

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 9
# The case is deliberate: capitals pack tighter in a QR, but some scanners need "http".
QR_BASE = "http://PNP.LOCAL:8642"
_LOOKALIKES = str.maketrans("OIL", "011", "- ")
_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")
# A USB scanner set to another keyboard layout garbles the slashes, so any punctuation will do.
_END_OF_ADDRESS = re.compile(r".+[^0-9A-Z]C[^0-9A-Z]([0-9A-Z]{4}-?[0-9A-Z]{5})(?:[^0-9A-Z].*)?")


def _check_character(body: str) -> str:
    """Luhn mod 32."""
    total = 0
    for index, character in enumerate(reversed(body)):
        total += sum(divmod(ALPHABET.index(character) * (2 - index % 2), 32))
    return ALPHABET[-total % 32]


def card_code(deck_id: str, card_id: str) -> str:
    name = unicodedata.normalize("NFC", f"{deck_id}/{card_id}")
    bits = int.from_bytes(hashlib.sha256(name.encode()).digest()[:5])
    body = "".join(ALPHABET[bits >> shift & 31] for shift in range(35, -1, -5))
    return body + _check_character(body)


def in_type(code: str) -> str:
    """The code as printed on a card: `FPYQ-N1DN8`."""
    return f"{code[:4]}-{code[4:]}"


def card_url(code: str, base: str = QR_BASE) -> str:
    return f"{base.rstrip('/')}/C/{code}"


def _code_in(text: str) -> str | None:
    folded = text.strip().upper()
    address = _END_OF_ADDRESS.fullmatch(folded) if len(folded) < 2000 else None
    code = (address[1] if address else folded).translate(_LOOKALIKES)
    return code if _CODE.fullmatch(code) else None


def looks_like_code(text: str) -> bool:
    """Whether this has the shape of a code or a card's address, mistyped or not."""
    return _code_in(text) is not None


def parse_code(text: str) -> str:
    """The code in a typed code or a card's address, whatever its host."""
    code = _code_in(text)
    if code is None:
        raise PnpError(
            f'"{text}" is not a card code. A code has nine letters and digits, like FPYQ-N1DN8, '
            "and is printed beside the QR.",
            kind="bad-code",
        )
    if code[-1] != _check_character(code[:-1]):
        raise PnpError(
            f'"{in_type(code)}" is mistyped: its check character does not match. '
            "Compare it with the card.",
            kind="bad-code",
        )
    return code


# The marks beside the line-up board's spaces, which are the same for every deck.
SPACE_CODES = {card_code("pnp", f"space-{number}"): number for number in range(1, 7)}
