"""Turns the bytes of a file that a person saved into text."""

import re
from collections.abc import Sequence

import chardet

from bridge.i18n.locale import language_of, locale_names
from rules.core.errors import RulesError
from rules.core.text import text

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = {"pl": "cp1250", "pt-BR": "cp1252"}


def decode(data: bytes, languages: Sequence[str] = ()) -> str:
    """Reads Unicode, or the code page of the first of `languages` that has one of its own.

    Without `languages`, this computer's are taken. Every line comes to end in `\\n`.
    """
    spoken = map(language_of, languages or locale_names())
    pages = [CODE_PAGES[one] for one in spoken if one in CODE_PAGES][:1] or [*CODE_PAGES.values()]
    encoding = chardet.detect(
        data,
        include_encodings=(*UNICODE, *pages),
        no_match_encoding=pages[0],
        max_bytes=len(data) + 1,
        compat_names=False,
    )["encoding"]
    # A few accents cannot tell two code pages apart, so the user is asked wherever they differ.
    for word in re.findall(rb"[\w\x80-\xff]{1,40}", data) if encoding in pages else ():
        polish, portuguese = (word.decode(page, "replace") for page in (pages[0], pages[-1]))
        if polish != portuguese:
            raise RulesError(text("cli.file.code_page", polish=polish, portuguese=portuguese))
    try:
        return re.sub(r"\r\n?", "\n", data.decode(encoding or "utf-8"))
    except UnicodeDecodeError:
        raise RulesError(text("cli.file.not_text")) from None
