"""Starting JupyterLab for the course, with the settings in `jupyter/` laid over the reader's own.

They mend the HTML export (`clean_html`), and load ipywidgets as a kernel starts. JupyterLab asks
every new kernel for its widgets, and one without ipywidgets replies "No such comm" on stderr.
"""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import nh3
from nbconvert import HTMLExporter
from traitlets import Bool, Unicode

FIRST_NOTEBOOK = "00_start_here.ipynb"
SETTINGS = Path(__file__).parent / "jupyter"


def open_lab(options: Sequence[str]) -> None:
    """Open the first notebook, which must be in the current folder."""
    launch([FIRST_NOTEBOOK, *options])


def launch(arguments: Sequence[str]) -> None:
    """Run JupyterLab. The settings last as long as it does, and no file is changed."""
    from jupyterlab.labapp import LabApp

    for name in "JUPYTER_PATH", "JUPYTER_CONFIG_PATH":
        os.environ[name] = os.pathsep.join(filter(None, [str(SETTINGS), os.environ.get(name)]))
    LabApp.launch_instance(list(arguments))


if __name__ == "__main__":
    launch(sys.argv[1:])


ATTRIBUTES = nh3.ALLOWED_ATTRIBUTES | {"*": {"class", "id", "open", "style", "title"}}

# At 10 pixels, 110 columns fit across A4 or Letter. A longer line wraps.
FOR_PAPER = """{% extends "index.html.j2" %}{% block html_head_css %}<style>
pre { white-space: pre-wrap !important; overflow-wrap: anywhere }
@media print {
  :root { --jp-code-font-size: 10px; --jp-content-font-size1: 12px; --jp-content-line-height: 1.4 }
  .jp-Notebook, .jp-RenderedMarkdown { padding: 0 !important }
  .jp-RenderedMarkdown p { margin-bottom: 0.6em !important }
  .jp-RenderedMarkdown table { font-size: 11px !important }
  .jp-RenderedMarkdown td { padding: 0.25em 0.5em !important }
  .jp-RenderedMarkdown code { font-size: var(--jp-code-font-size) !important }
}
</style>{% endblock %}"""


def clean_html(html: object) -> str:
    """Remove whatever could run. nbconvert's own filter removes pictures and paragraphs too."""
    schemes = nh3.ALLOWED_URL_SCHEMES | {"data"}
    return nh3.clean(str(html), attributes=ATTRIBUTES, url_schemes=schemes, attribute_filter=_kept)


def _kept(_tag: str, attribute: str, value: str) -> str | None:
    """A picture may be made of data. A link may not, because it could open a page with code."""
    return None if attribute == "href" and "data:" in "".join(value.lower().split()) else value


class Printable(HTMLExporter):
    """HTML to print and hand in. pyproject.toml puts it in the menu, however JupyterLab starts."""

    export_from_notebook = "Printable"
    raw_template = Unicode(FOR_PAPER)
    exclude_input_prompt = Bool(True)
    exclude_output_prompt = Bool(True)
