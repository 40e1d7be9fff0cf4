"""Explains TOML syntax errors in words that suit someone who does not know TOML."""

import re
import unicodedata

import tomli

_CURLY = "“”„‘’«»"  # noqa: RUF001
_PAIR = re.compile(r"\s*[\w.\"'-]+\s*=\s*(.*)")


def _explain_bad_value(value: str, before: str) -> str:
    """Explains a malformed value, or returns "" if it is not a known mistake.

    `value` is the rest of the line after the last `=` before the error, and `before` precedes that `=`.
    """
    word = re.split(r"[,\]}#]", value)[0].strip()
    if (comma := re.match(r"[-+]?\d+,\d+", value)) and "[" not in before:
        point, whole = comma[0].replace(",", "."), comma[0].replace(",", "")
        either = (
            f", or {whole} with no comma between the thousands" if re.search(r",\d{3}$", comma[0]) else ""
        )
        return f"a decimal comma is not allowed: write {point}{either}"
    if not value or value[0] == "#":
        return "there is no value after the ="
    if word.lower() in ("true", "false", "yes", "no") and word not in ("true", "false"):
        return "write true or false, in small letters"
    if re.match(r"(?i)\d*d\d+|\d+(\.\d+)?m\b|\d+ *[-+*/] *\w", word):
        return f'dice, damage and formulas go in quotes: "{word}"'
    if re.fullmatch(r"[-+]?(\.\d+|0\d+|\d+\.)", word):
        return f"write the number as {float(word):g}"
    if re.match(r"[-+]?\d[\d.]* *[^\d\s.]", word):
        return f"a number stands alone, with no unit or sign after it, unlike '{word}'"
    if word[:1].isalpha() and word not in ("true", "false"):
        return f'text goes in quotes: "{word}"'
    return ""


def explain_syntax_error(error: tomli.TOMLDecodeError) -> str:
    """Returns advice for the error if it is a common mistake, and otherwise tomli's own message."""
    text, at = error.doc, error.pos
    before, rest = text[text.rfind("\n", 0, at) + 1 : at], text[at : at + 200].partition("\n")[0]
    found, line = rest[:1], before[-200:] + rest
    if not found and "\n" in error.msg.replace("\\n", "\n") and any(mark in line for mark in _CURLY):
        found = next(mark for mark in reversed(line) if mark in _CURLY)
    if not found.isascii():
        name = unicodedata.name(found, "strange character").lower()
        fix = 'use straight quotes (") in place of curly ones' if found in _CURLY else "retype it"
        fix = "outside quotes, keep to a to z or put the name in quotes" if found.isalpha() else fix
        return f"there is a {name} (U+{ord(found):04X}); {fix}"
    if "twice" in error.msg or "overwrite" in error.msg:
        name = line.partition("=")[0].strip()[:60]
        listed = re.fullmatch(r"\[[^\[\]]+\.[^\[\]]+\.[^\[\]]+s\]", name)
        return f"{name} is given twice" + (f"; head each member of a list [{name}]" if listed else "")
    if "Unescaped" in error.msg or "hex value" in error.msg:
        return "a backslash in text is written twice: \\\\"
    if "Illegal character '\\n'" in error.msg or "Unterminated" in error.msg:
        return 'a closing quote is missing; text of several lines goes between """ and """'
    if line.lstrip().startswith(("//", ";")):
        return "a comment starts with #"
    if line.lstrip().startswith("```"):
        return "a line of ``` belongs to the page that this was copied from: delete it"
    if found == ":":
        return "a field is written name = value, with no colon"
    if "table declaration" in error.msg:
        return "a heading is [kind.id], with _ in place of spaces, and ends with ]"
    if "Unclosed" in error.msg and not before.strip():
        return "a comma or a closing bracket is missing before this line"
    if "Unclosed" in error.msg and found in ('"', "'", "{") and before.rstrip().endswith(('"', "'", "}")):
        return f"a comma is missing before {rest[:30]!r}"
    if "after a statement" in error.msg and re.match(r"[\w.]+ *=", rest) and before.endswith(" "):
        return "each field goes on a line of its own"
    head, equals, value = before[-200:].rpartition("=")
    if equals and (explanation := _explain_bad_value((value + rest).strip(), head)):
        return explanation
    return error.msg + (f", at {rest.strip()[:30]!r}" if rest.strip() else "")


def is_whole_field(line: str) -> bool:
    """Whether a line is one whole field, so that the file can be read on without it."""
    pair = _PAIR.fullmatch(line)
    if not pair or '"""' in line or "'''" in line:
        return False
    return line.count("[") == line.count("]") and line.count("{") == line.count("}")
