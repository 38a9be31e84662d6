"""Checking the built pages. Sphinx does not see the links in raw HTML or in the theme."""

from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit


class Page(HTMLParser):
    """The ids in one page, and its addresses, each with the name of the tag that holds it."""

    def __init__(self, file: Path) -> None:
        super().__init__()
        self.ids: set[str] = set()
        self.addresses: list[tuple[str, str]] = []
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        """Note the id and the addresses of one element."""
        for name, value in attrs:
            if value and name == "id":
                self.ids.add(value)
            elif value and name in ("href", "src", "action"):
                self.addresses.append((tag, value))


def pages(site: Path) -> list[Path]:
    """The pages to read."""
    found = site.rglob("*.html")
    return sorted(p for p in found if p.relative_to(site).parts[0] not in ("live", "_static"))


def broken(site: Path) -> list[str]:
    """The links that lead nowhere, break when the site is in a subfolder, or load from outside."""
    site, parsed = site.resolve(), cache(Page)

    def works(page: Path, tag: str, address: str) -> bool:
        url = urlsplit(address)
        if url.scheme or url.netloc:
            return url.scheme == "data" or tag == "a"
        file = (page.parent / unquote(url.path)).resolve() if url.path else page
        opened = [site / "live/files" / name for name in parse_qs(url.query).get("path", [])]
        if not all(path.is_relative_to(site) and path.is_file() for path in [file, *opened]):
            return False
        return not url.fragment or unquote(url.fragment) in parsed(file).ids

    return [
        f"{page.relative_to(site).as_posix()}: {address}"
        for page in pages(site)
        for tag, address in parsed(page).addresses
        if not works(page, tag, address)
    ]
