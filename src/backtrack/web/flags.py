"""The library's messages are written for the command. This puts a page's own controls in the place of its flags."""

import re
from collections.abc import Mapping

# A flag, and the value after it if that is one to type: a number, a quotation, a list, or a word that ends a phrase.
FLAG = re.compile(
    r"(?P<quotation>(?<!\w)'.+?'(?!\w))"
    r"|(?<![\w-])(?P<flag>--[a-z][a-z-]+)(?: (?P<value>\d[\w-]*|'.+?'|\w+(?:,\w+)+|[\w-]+(?= if | needs | or --|$)))?"
)
CLAUSE = re.compile(r"((?:; |, or |, which |, with )(?=[^;.]*--))")


def in_page_words(text: str, controls: Mapping[str, str] | None = None) -> str:
    """A flag that has a control is replaced by its words. Advice to use any other flag is left out.

    What the message quotes from the user's text stays as it is.
    """
    controls = controls or {}

    def is_possible(clause: str) -> bool:
        return all(found["flag"] in controls for found in FLAG.finditer(clause) if found["flag"])

    def replaced(found: re.Match[str]) -> str:
        if not found["flag"]:
            return found[0]
        words = controls.get(found["flag"], f"the {found['flag'][2:].replace('-', ' ')} setting")
        return f"{words} set to {found['value']}" if found["value"] else words

    def line_in_page_words(line: str) -> str:
        first, *rest = CLAUSE.split(line.removesuffix(".").replace("give --", "use --"))
        advice = (joint + clause for joint, clause in zip(rest[::2], rest[1::2], strict=True) if is_possible(clause))
        return FLAG.sub(replaced, first + "".join(advice)) + "." * line.endswith(".")

    return "\n".join(map(line_in_page_words, text.split("\n")))
