"""Unpacking lz-string's Base64 form. The libraries for it cannot cap the output, which grows as the input's square.

It is LZW. The codes 0 and 1 announce a new character of 8 or 16 bits, 2 ends the text, and the others stand for
phrases. Each code has just enough bits for the phrases so far, and its lowest bit comes first.
"""

import string

from backtrack import InputError

ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
BITS = {character: f"{value:06b}" for value, character in enumerate(ALPHABET)}
BITS["-"] = BITS["/"]  # in the form that is safe in a link
END = 2


def unpack(packed: str, most: int) -> tuple[str | None, int]:
    """The text, or None if it is damaged; and how many packed characters were read.

    Raises `InputError` if it holds more than `most` characters.
    """
    bits, at = "".join(BITS[character] for character in packed), 0

    def take(count: int) -> int:
        nonlocal at
        at += count
        return int(bits[at - count : at][::-1] or "0", 2)

    phrases, length = ["", "", ""], 0
    pieces: list[str] = []
    known: set[str] = set()
    while (code := take(len(phrases).bit_length())) != END:
        if code < END:
            phrases.append(chr(take(16 if code else 8)))
            code = len(phrases) - 1
        if at > len(bits) or code > len(phrases) or (code == len(phrases) and not pieces):
            break
        piece = phrases[code] if code < len(phrases) else pieces[-1] + pieces[-1][0]
        if pieces:
            phrases.append(pieces[-1] + piece[0])
        known.update(phrases[len(known) + END + 1 :])
        if len(known) + END + 1 < len(phrases):  # A packer never makes the same phrase twice.
            break
        pieces.append(piece)
        length += len(piece)
        if length > most:
            raise InputError(f"the link unpacks to more than the limit of {most:,} characters")
    return "".join(pieces) if code == END else None, min(at, len(bits)) // 6
