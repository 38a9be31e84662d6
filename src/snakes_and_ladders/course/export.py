"""What File > Save and Export Notebook As needs, to keep every picture and every line of code."""

import nh3
from nbconvert import HTMLExporter
from traitlets import Bool, Unicode

ATTRIBUTES = nh3.ALLOWED_ATTRIBUTES | {"*": {"class", "id", "open", "style", "title"}}

# At 10 pixels, 110 columns fit across A4 or Letter. A longer line wraps.
FOR_PAPER = """{% extends "index.html.j2" %}{% block html_head_css %}<style>
pre { white-space: pre-wrap !important; overflow-wrap: anywhere }
@media print { :root { --jp-code-font-size: 10px } .jp-Notebook { padding: 0 !important } }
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
