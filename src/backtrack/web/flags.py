"""The library's messages are written for the command. This puts a page's own controls in the place of its flags."""

import re
from collections.abc import Mapping

# This finds a flag, with "use" or ", or" before it if it is advice, and with its value if one follows. A value is a
# number, a quotation, a list, or a word that ends a phrase. Other quotations are found too, so as to pass over them.
FLAG = re.compile(
    r"(?P<quotation>(?<!\w)'.+?'(?!\w))"
    r"|(?P<lead>\buse |(?<=, )or )?(?<![\w-])(?P<flag>--[a-z][a-z-]+)"
    r"(?: (?P<value>\d[\w-]*|'.+?'|\w+(?:,\w+)+|[\w-]+(?= if | needs | or --|$)))?"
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
        if not found["value"]:
            return f"{found['lead'] or ''}{words}"
        if not found["lead"]:
            return f"{words} set to {found['value']}"
        return f"{found['lead'].removeprefix('use ')}change {words} to {found['value']}"

    def line_in_page_words(line: str) -> str:
        first, *rest = CLAUSE.split(line.removesuffix(".").replace("give --", "use --"))
        advice = (joint + clause for joint, clause in zip(rest[::2], rest[1::2], strict=True) if is_possible(clause))
        return FLAG.sub(replaced, first + "".join(advice)) + "." * line.endswith(".")

    return "\n".join(map(line_in_page_words, text.split("\n")))
