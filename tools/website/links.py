"""Checking the built pages. Sphinx does not see the links in raw HTML or in the theme."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from bs4 import BeautifulSoup


def pages(site: Path) -> list[Path]:
    """The pages to read."""
    found = site.rglob("*.html")
    return sorted(p for p in found if p.relative_to(site).parts[0] not in ("live", "_static"))


def broken(site: Path) -> list[str]:
    """Each link that leads nowhere or would break on a sub-path, and each outside request."""
    site = site.resolve()

    @cache
    def parsed(page: Path) -> BeautifulSoup:
        return BeautifulSoup(page.read_bytes(), "html.parser")

    def works(page: Path, tag: str, address: str) -> bool:
        url = urlsplit(address)
        if url.scheme or url.netloc:
            return url.scheme == "data" or tag == "a"
        file = (page.parent / unquote(url.path)).resolve() if url.path else page
        opened = [site / "live/files" / name for name in parse_qs(url.query).get("path", [])]
        if not all(path.is_relative_to(site) and path.is_file() for path in [file, *opened]):
            return False
        return not url.fragment or parsed(file).find(id=unquote(url.fragment)) is not None

    return [
        f"{page.relative_to(site).as_posix()}: {address}"
        for page in pages(site)
        for tag, address in _addresses(parsed(page))
        if not works(page, tag, address)
    ]


def _addresses(page: BeautifulSoup) -> Iterator[tuple[str, str]]:
    for attribute in "href", "src", "action":
        for element in page.select(f"[{attribute}]"):
            yield element.name, str(element[attribute])
