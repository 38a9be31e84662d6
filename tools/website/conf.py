"""Sphinx's settings."""

project = html_title = "Markov chains through Snakes and Ladders"
author = ""
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "tools.website.reference"]

default_role = "literal"  # docstrings put code in single backticks
add_module_names = False  # most modules' names are internal
toc_object_entries_show_parents = "hide"
autodoc_mock_imports = ["matplotlib"]  # The site's tools do not install matplotlib.
autodoc_member_order = "bysource"
autodoc_typehints = "none"  # each docstring gives its types in words
# Format attributes like parameters, so that several attributes can share one description.
napoleon_custom_sections = [("Attributes", "params_style")]
napoleon_use_rtype = False

nb_execution_mode = "off"
nb_render_markdown_format = "myst"  # Typeset the equations in a cell's Markdown output.
nb_ipywidgets_js: dict[str, object] = {}  # Leave out the widgets' scripts, which are on a CDN.
myst_enable_extensions = ["amsmath", "dollarmath"]
myst_heading_anchors = 6
suppress_warnings = ["myst.header"]  # Jupyter lets a notebook skip a level of heading
myst_dmath_double_inline = True  # as in Jupyter, $$ needs no blank line before it
mathjax_path = "mathjax/es5/tex-chtml-full.js"
# MathJax's menu is off, because its choices would load files that the site does not have.
mathjax3_config = {"options": {"enableMenu": False}}

templates_path = ["templates"]
html_theme = "sphinx_book_theme"
html_static_path = ["static"]
html_css_files = ["course.css", "scrolling.css"]
html_favicon = "static/die.svg"
html_context = {"default_mode": "auto"}
html_copy_source = html_show_copyright = html_use_index = False
html_theme_options = {
    "article_header_end": ["run-button.html", "article-header-buttons.html"],
    "footer_content_items": [],
    "navbar_persistent": [],  # Leave out the top bar, which has a second search box.
    "search_bar_text": "Search the course",
    "use_download_button": False,
    "use_fullscreen_button": False,
}
