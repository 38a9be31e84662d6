"""Fitting the pages to an instructor's own selection of notebooks, which pyproject.toml lists."""

import posixpath
import re
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat

from .programs import BuildError

LINK = re.compile(r"\[([^\]]*)\]\(([^)\s#]*)(?:#([^)\s]*))?\)")
#: A line that is only a link, or a table's row that begins with one.
ENTRY = re.compile(rf"^(?:\| )?{LINK.pattern}(?: \|.*)?\n", re.MULTILINE)
#: A table's row that heads a group of entries, when none is left under it.
EMPTY_GROUP = re.compile(r"^\| \*[^|]*\* [| ]+\n(?!\| \[)", re.MULTILINE)
#: The address of a link that is written only as its name, such as [07].
DEFINITION = re.compile(r"^\[([^\]]*)\]: (\S*?)(?:#\S*)?$\n?", re.MULTILINE)
#: The line that ends a notebook with **Next:** and a link.
NEXT = re.compile(rf"^\*\*Next:\*\*[^\[\n]*{LINK.pattern}.*\n?", re.MULTILINE)
#: The README's table of the series, and the paragraph under it, which describes them by number.
SERIES = re.compile(
    r"((?:^\| (?:\[[^\]]*\]\(notebooks/[^/)]*\)|\*[^|]*\*) \|.*\n)+)(\n(?:.+\n)*)", re.MULTILINE
)
#: A row of that table that gives the heading of a part.
PART = re.compile(r"\| \*([^|]*)\* \|")
NO_PART = "The series"


def unlinked(markdown: str, name: str, files: list[str]) -> str:
    """The text of the file `name`, with no link to a notebook or sheet that is not in `files`.

    A table's row or a Next line that leads to such a file is dropped. Other links become words.
    """

    def is_left_out(link: re.Match[str]) -> bool:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(link[2])))
        is_page = target.startswith("notebooks/") and target.endswith((".ipynb", ".html", ".md"))
        return is_page and "://" not in link[2] and target not in files

    for line in ENTRY, DEFINITION, NEXT:
        markdown = line.sub(lambda found: "" if is_left_out(found) else found[0], markdown)
    markdown = EMPTY_GROUP.sub("", markdown)
    return LINK.sub(lambda link: link[1] if is_left_out(link) else link[0], markdown)


def with_series(readme: str, files: list[str], root: Path) -> str:
    """The README, with a row in its table of the series for each notebook listed, in that order."""

    def table(found: re.Match[str]) -> str:
        rows = {unquote(row[2]): row[0] for row in ENTRY.finditer(found[1])}
        still_true = found[2] if rows.keys() <= set(files) else ""
        lines = []
        for heading, names in parts(readme, files):
            if heading != NO_PART:
                lines.append(f"| *{heading}* | |\n")
            for name in names:
                lines.append(rows.get(name) or f"| [{title(root / name)}]({quote(name)}) | |\n")
        return "".join(lines) + still_true

    return SERIES.sub(table, readme, count=1)


def parts(readme: str, files: list[str]) -> list[tuple[str, list[str]]]:
    """Group the listed notebooks under the headings of the README's table, keeping their order.

    A notebook that has no row in that table joins the part of the notebook before it.
    """
    heading, headings = NO_PART, {}
    for row in table[1].splitlines(keepends=True) if (table := SERIES.search(readme)) else ():
        if part := PART.match(row):
            heading = part[1]
        elif entry := ENTRY.match(row):
            headings[unquote(entry[2])] = heading
    groups: list[tuple[str, list[str]]] = []
    for name in series(files):
        heading = headings.get(name, groups[-1][0] if groups else NO_PART)
        if not groups or groups[-1][0] != heading:
            groups.append((heading, []))
        groups[-1][1].append(name)
    return groups


def series(files: list[str]) -> list[str]:
    """The notebooks that are neither decks nor assignments."""
    others = "notebooks/slides/", "notebooks/assignments/"
    return [name for name in files if name.endswith(".ipynb") and not name.startswith(others)]


def title(notebook: Path) -> str:
    """A notebook's first heading, made safe for a link in a table."""
    for cell in nbformat.read(notebook, as_version=4).cells:
        if cell.cell_type == "markdown" and (heading := re.search("(?m)^# (.+)", cell.source)):
            return re.sub(r"([\[\]|])", r"\\\1", heading[1].strip())
    raise BuildError(
        f"{notebook.name} has no title. Begin it with a Markdown cell such as `# Queues`."
    )
