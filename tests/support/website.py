"""Serving the built site, searching it for keys, and driving its JupyterLite as a reader would."""

import io
import re
import threading
import zipfile
from contextlib import contextmanager
from pathlib import Path

from bs4 import BeautifulSoup

from support.lab import KERNEL, NOTEBOOK, Lab
from tools.website import preview

PATIENCE = 400  # seconds; Python is several times slower in a browser
POLLING = 100  # milliseconds; by default, a wait makes the browser draw sixty frames a second
SUB_PATH = "/some/class"
PHONE = {"width": 390, "has_touch": True, "is_mobile": True}

EQUATION_SCROLLS = """() => [...document.querySelectorAll('mjx-container')].some(equation =>
    (equation.scrollLeft = 20, equation.scrollLeft > 0)
    && getComputedStyle(equation).backgroundImage.includes('gradient'))"""
#: Stop each spinner after one turn. With no graphics card, drawing one keeps a processor busy.
NO_SPINNING = """const sheet = new CSSStyleSheet();
sheet.replaceSync("*, ::before, ::after { animation-iteration-count: 1 !important }");
document.adoptedStyleSheets.push(sheet);"""
#: Python runs in a worker, and starting it is most of a visit's cost. This worker never starts.
NO_PYTHON = "window.Worker = class extends EventTarget { postMessage() {} terminate() {} }"

PAGES = sorted((Path(__file__).parents[2] / "src").rglob("*.md"))
SOURCES = [page for page in PAGES if b"### BEGIN SOLUTION" in page.read_bytes()]
#: The manual shows an instructor how to mark a solution of her own, and the search has its words.
SHOW_THE_MARK = "docs/make_it_yours.html", "_static/sections.json"
PUNCTUATION = bytes(byte for byte in range(256) if not bytes([byte]).isalnum())


def letters(data):
    """What is left of a text however it has been quoted, wrapped or marked up."""
    return re.sub(rb"\\n|\\u\w{4}", b"", data).translate(None, PUNCTUATION)


def texts(name, data):
    """The text of a file, or of each file in an archive."""
    if name.endswith((".whl", ".zip")):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                yield from texts(f"{name}/{member}", archive.read(member))
    elif name.endswith(".html"):
        yield name, BeautifulSoup(data, "html.parser").get_text().encode() + data
    else:
        yield name, data


def secrets(source):
    """Long stretches of an assignment's written answers and rubrics."""
    answers = re.findall(r"^%% words.*?(?=^%%|\Z)", source.read_text("utf-8"), re.S | re.M)
    stretches = re.split(r"\n|\{\{\w+\}\}", "".join(answers))
    found = {letters(stretch.encode()) for stretch in stretches if len(stretch) > 80}
    assert len(found) >= 2
    return found


def leaks(folder):
    """The names of the files in a folder that hold any part of a key, or the mark of a solution."""
    wanted = set().union(*map(secrets, SOURCES))
    files = (path for path in folder.rglob("*") if path.is_file())
    found = ((n, letters(text)) for f in files for n, text in texts(f.as_posix(), f.read_bytes()))
    return [
        name
        for name, text in found
        if any(secret in text for secret in wanted)
        or (b"BEGINSOLUTION" in text and not name.endswith(SHOW_THE_MARK))
    ]


class Files(preview.Files):
    """The preview's server. It is the browser's proxy too, and refuses every proxy request."""

    def do_CONNECT(self):
        self.send_error(403)

    def send_head(self):
        if not self.path.startswith("/"):
            return self.do_CONNECT()
        return super().send_head()

    def translate_path(self, path):
        inside = path.startswith(f"{SUB_PATH}/")
        return super().translate_path(path.removeprefix(SUB_PATH) if inside else "/nowhere")

    def log_request(self, code="-", size="-"):
        if code == 404 and self.path != "/favicon.ico":  # which a browser asks for unbidden
            self.server.missing.append(self.path)
        elif code == 200:
            self.server.sent.append(self.path)


class Server(preview.Server):
    def __init__(self, site):
        super().__init__(site, 0, Files)
        self.sent, self.missing, self.outside = [], [], []
        self.address = self.origin + SUB_PATH

    def visitor(self, browser, width=1280, *, python=True, **options):
        """A new reader's first tab. It can reach only this server, and we note if it tries more."""
        # A proxy blocks workers and service workers too, which a page's routes may not.
        proxy, size = (
            {"server": self.origin, "bypass": "127.0.0.1"},
            {"width": width, "height": 800},
        )
        context = browser.new_context(proxy=proxy, viewport=size, **options)
        context.add_init_script(NO_SPINNING)
        if not python:
            context.add_init_script(NO_PYTHON)
        context.on("request", self._note)
        context.set_default_timeout(PATIENCE * 1000)
        return context.new_page()

    def _note(self, request):
        if not request.url.startswith((f"{self.origin}/", "blob:", "data:")):
            self.outside.append(request.url)


@contextmanager
def serving(site):
    with Server(site) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def finger(page, *squares):
    """Tap the first square, then drag from it to the last, and lift when the block ends."""
    screen = page.context.new_cdp_session(page)

    def touch(kind, *squares):
        boxes = [page.locator(f'[data-square="{square}"]').bounding_box() for square in squares]
        points = [{"x": b["x"] + b["width"] / 2, "y": b["y"] + b["height"] / 2} for b in boxes]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", squares[0])
    touch("touchEnd")
    touch("touchStart", squares[0])
    for square in squares[1:]:
        touch("touchMove", square)
    yield
    touch("touchEnd")


class Lite(Lab):
    """One browser tab, on the site's JupyterLite."""

    def __init__(self, page, server):
        super().__init__(page, (server.address, None))
        page.set_default_timeout(PATIENCE * 1000)

    def wait_for(self, promise, argument=None):
        late = f"new Promise((_, fail) => setTimeout(fail, {PATIENCE * 1000}, 'No answer came'))"
        return self.page.evaluate(f"argument => Promise.race([{promise}, {late}])", argument)

    def visit(self, name):
        self.page.goto(f"{self.address}/live/lab/index.html?path={name}.ipynb")

    def open(self, name):
        self.visit(name)
        return self.started()

    def showing(self, path):
        """Wait until a notebook has been read and is in front. Its kernel may not have started."""
        context = f"{NOTEBOOK}?.context"
        self.page.wait_for_function(
            f"path => {context}?.isReady && {context}.path === path", arg=path, polling=POLLING
        )
        return self

    def open_files(self):
        widgets = "[...jupyterapp.shell.widgets('main')]"
        return sorted(
            self.page.evaluate(f"{widgets}.flatMap(widget => widget.context?.path ?? [])")
        )

    def stored(self, path):
        """What the browser has under a name."""
        file = self.wait_for(
            "jupyterapp.serviceManager.contents.get(argument, {content: true})", path
        )
        return file["content"]

    def type_in(self, code, typing):
        """Type something else into a cell, without running it."""
        self.cell(code).locator(".cm-content").fill(typing)

    def started(self):
        self.page.wait_for_function(
            f"() => {KERNEL}?.connectionStatus === 'connected'", polling=POLLING
        )
        self.wait_for(f"{KERNEL}.info")
        self.wait_until_idle()
        return self

    def cell(self, code):
        """Scroll to the first code cell that has some code in it, and select it."""
        index = self.wait_for(
            f"""(async notebook => {{
                const index = notebook.widgets.findIndex(({{model}}) =>
                    model.type === 'code' && model.sharedModel.getSource().includes(argument));
                if (index >= 0) await notebook.scrollToItem(notebook.activeCellIndex = index);
                return index }})({NOTEBOOK}.content)""",
            code,
        )
        assert index >= 0, f"No cell has {code}"
        return self.page.locator(f".jp-Notebook:visible [data-windowed-list-index='{index}']")

    def run_cell(self, code, typing=None):
        """Find a cell, perhaps type something else into it, and press Shift+Enter."""
        editor = (cell := self.cell(code)).locator(".cm-content")
        if typing:
            editor.fill(typing)
        editor.press("Shift+Enter")
        self.execute("")  # which the kernel answers after it has run the cell
        return cell

    def wait_until_kept(self, *words):
        """Wait for autosave to put some words into the browser's storage."""
        stored = (
            f"jupyterapp.serviceManager.contents.get({NOTEBOOK}.context.path, {{content: true}})"
        )
        self.wait_for(
            f"""(async () => {{
                const has = file => argument.every(word => JSON.stringify(file).includes(word));
                while (!has(await {stored}))
                    await new Promise(wake => setTimeout(wake, 200)) }})()""",
            list(words),
        )

    def outputs(self, code):
        """Run some code outside any cell, and return its outputs as a notebook would hold them."""
        return self.wait_for(
            f"""(async code => {{ const outputs = [], run = {KERNEL}.requestExecute({{code}});
                const kinds = ['stream', 'display_data', 'execute_result', 'error'];
                run.onIOPub = ({{header, content}}) => {{
                    if (kinds.includes(header.msg_type)) outputs.push(content) }};
                await run.done; return outputs }})(argument)""",
            code,
        )
