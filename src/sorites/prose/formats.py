"""Turns a saved web page or a Word document into Markdown, which is what the document reader reads."""

import io
import re
from typing import Any

from sorites.errors import FileError
from sorites.files import HeldFile, decoded, name_of, read_bytes

_PAGE = re.compile(r"(?is)\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*<(?:!doctype html|html|head|body)\b")
_FURNITURE = "script, style, template, noscript, nav, form, button, img, svg, body > header, body > footer, [hidden]"
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Number'] => ol > li:fresh
p[style-name='List Bullet 2'] => ul > li > ul > li:fresh
"""
_OTHER_FORMATS = {b"%PDF": "a PDF", b"\xd0\xcf\x11\xe0": "an old or a locked Word file", b"{\\rtf": "an RTF file"}


def published_text(source: str | HeldFile) -> str:
    path, data = name_of(source), read_bytes(source)
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise FileError(f"{path}: it is {kind}; save it as .docx, HTML or text")
    if data.startswith(b"PK\x03\x04"):
        return markdown_of(_word_as_html(data, path))
    text = decoded(data, path)
    return markdown_of(text) if path.lower().endswith((".html", ".htm", ".xhtml")) else as_markdown(text)


def as_markdown(text: str) -> str:
    return markdown_of(text) if _PAGE.match(text) else text


def markdown_of(html: str) -> str:
    """Returns a page's main part, without its menus and scripts. What is struck out is not in force."""
    from bs4 import BeautifulSoup  # These are imported late, since most documents are text.
    from markdownify import MarkdownConverter

    page = BeautifulSoup(html, "html.parser")
    for tag in page.select(f"{_FURNITURE}, del, s, strike"):
        tag.extract()
    for tag in page.select("summary"):
        tag.name = "h6"
    converter = MarkdownConverter(
        heading_style="ATX",
        bullets="*",
        strip=["a"],
        wrap=True,
        wrap_width=None,
        table_infer_header=True,
        escape_asterisks=False,
        escape_underscores=False,
    )
    try:
        return str(converter.convert_soup(page.find("main") or page.body or page))
    except RecursionError:
        raise FileError("the page's elements are nested too deeply") from None


def _word_as_html(data: bytes, path: str) -> str:
    import mammoth

    def without_image(_: Any) -> list[Any]:
        return []

    try:
        return str(mammoth.convert_to_html(io.BytesIO(data), convert_image=without_image, style_map=_STYLES).value)
    except Exception as error:  # The library raises all kinds for a damaged file.
        raise FileError(f"{path}: it is damaged, or is not a Word document ({error})") from error
