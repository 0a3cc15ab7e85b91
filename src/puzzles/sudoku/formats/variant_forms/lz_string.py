"""lz-string's Base64 form. The libraries for it cannot cap what they unpack, which grows as the input's square.

It is LZW. The codes 0 and 1 announce a new character of 8 or 16 bits, 2 ends the text, and the others stand for
phrases. Each code has just enough bits for the phrases so far, and its lowest bit comes first.
"""

import string

from backtrack import InputError

ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
BITS = {character: f"{value:06b}" for value, character in enumerate(ALPHABET)}
BITS["-"] = BITS["/"]  # in the form that is safe in a link
END = 2


def pack(text: str) -> str:
    """No character may be above U+FFFF."""
    bits, at, last = [], 0, ""
    codes: dict[str, int] = {}

    def put(number: int, width: int) -> None:
        bits.append(f"{number:0{width}b}"[::-1])

    while at < len(text):
        piece, width = text[at], (len(codes) + END + 1).bit_length()
        if is_new := piece not in codes:
            codes[piece] = len(codes) + END + 1
        if last:
            codes[last + piece] = len(codes) + END + 1
        if is_new:
            put(is_wide := ord(piece) > 255, width)
            put(ord(piece), 16 if is_wide else 8)
        else:
            while at + len(piece) < len(text) and text[at : at + len(piece) + 1] in codes:
                piece += text[at + len(piece)]
            put(codes[piece], width)
        at, last = at + len(piece), piece
    put(END, (len(codes) + END + 1).bit_length())
    stream = "".join(bits)
    packed = "".join(ALPHABET[int(stream[at : at + 6].ljust(6, "0"), 2)] for at in range(0, len(stream) + 1, 6))
    return packed + "=" * (-len(packed) % 4)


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
