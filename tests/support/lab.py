"""Driving JupyterLab as a reader would."""

import html
import json
import os
import re
import secrets
import socket
import struct
import subprocess
import sys
import time
from collections import deque
from contextlib import contextmanager, suppress
from itertools import pairwise

import nbformat
from playwright.sync_api import expect, sync_playwright

PATIENCE = 120  # seconds; a limit for a hung test, not a measure of speed
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{NOTEBOOK}?.sessionContext?.session?.kernel"
SETTINGS = {
    "apputils-extension/notification": {"checkForUpdates": False},
    # Autosave is on, as readers have it, but comes often enough to fall inside every test.
    "docmanager-extension/plugin": {"autosaveInterval": 5},
}
COURSE_LAB = [sys.executable, "-m", "snakes_and_ladders.course.lab"]  # what start.py runs
PLAIN_LAB = [sys.executable, "-m", "jupyterlab"]
expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def chromium(path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def jupyter_server(root, home, launcher=COURSE_LAB):
    """A server for `root` on the loopback address, with all its own files under `home`."""
    for name, settings in SETTINGS.items():
        file = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))
    # Otherwise each page that loads has the server run Node, to ask if JupyterLab needs rebuilding.
    (home / "labconfig").mkdir(exist_ok=True)
    (home / "labconfig" / "page_config.json").write_text(json.dumps({"buildCheck": False}))
    token = secrets.token_hex()
    folders = ["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
    environment = os.environ | dict.fromkeys(folders, str(home))
    for name in "JUPYTER_PATH", "JUPYTER_CONFIG_PATH":  # only the launcher may add settings
        environment.pop(name, None)
    environment["JUPYTERLAB_SETTINGS_DIR"] = str(home / "settings")
    environment["JUPYTERLAB_WORKSPACES_DIR"] = str(home / "workspaces")
    command = [*launcher, "--no-browser", "--ip=127.0.0.1", "--port=0"]
    command += ["--expose-app-in-browser", f"--IdentityProvider.token={token}"]
    command += ["--LabApp.extension_manager=readonly"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    with (home / "server.log").open("w") as log:
        process = subprocess.Popen(command, cwd=root, env=environment, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (port := listening_port(home)):
            assert process.poll() is None, (home / "server.log").read_text()
            assert time.monotonic() < deadline, "JupyterLab did not start"
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}", token
    finally:
        process.terminate()
        process.wait(PATIENCE)


def listening_port(home):
    """The server's port, once it answers. It writes the number down before it begins to listen."""
    for file in home.glob("jpserver-*.json"):
        with suppress(json.JSONDecodeError, ConnectionRefusedError):
            port = json.loads(file.read_text())["port"]
            socket.create_connection(("127.0.0.1", port)).close()
            return port
    return None


def unpacked(frame):
    """The type and content of a kernel's message. A frame lists its parts' offsets first."""
    offsets = struct.unpack_from("<6Q", frame, 8)
    _channel, header, _parent, _metadata, content = (frame[a:b] for a, b in pairwise(offsets))
    return json.loads(header)["msg_type"], json.loads(content)


def write_notebook(path, *code, saved=""):
    """A reader's own notebook, with a cell for each piece of code, and `saved` as each output."""
    outputs = [nbformat.v4.new_output("stream", text=saved)] if saved else []
    cells = [nbformat.v4.new_code_cell(cell, outputs=outputs) for cell in code]
    notebook = nbformat.v4.new_notebook(cells=cells)
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def saved_pictures(path):
    """The alt text of each picture among a notebook's outputs."""
    cells = nbformat.read(path, as_version=4).cells
    shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    markup = "".join(data.get("text/html", "") for data in shown)
    return [html.unescape(alt) for alt in re.findall('<img alt="([^"]*)"', markup)]


def shows_pictures(page, alts):
    """Wait until the page's outputs show exactly these pictures, each of which must decode."""
    images = page.locator(".jp-OutputArea-output img:visible")
    expect(images).to_have_count(len(alts))
    decoded = "all => Promise.all(all.map(image => image.decode().then(() => image.alt)))"
    assert images.evaluate_all(decoded) == alts


def bring_into_view(element):
    """Scroll to an element, and wait until it stays there. Call this before aiming the mouse.

    JupyterLab guesses the height of each cell that is out of sight. It lays the cell out some
    frames after a scroll, which can move everything below by hundreds of pixels.
    """
    still = """async element => {
        const place = () => JSON.stringify(element.getBoundingClientRect()), first = place();
        for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
        return place() === first }"""
    deadline = time.monotonic() + PATIENCE
    element.scroll_into_view_if_needed()
    while not element.evaluate(still):
        assert time.monotonic() < deadline, "The page never came to rest"
        element.scroll_into_view_if_needed()
    return element


class Lab:
    """One browser tab, on the notebooks in one of the server's folders."""

    def __init__(self, page, server, folder="."):
        self.page, (self.address, self.token), self.folder = page, server, folder
        self._errors, self._exports, self.traffic = [], [], deque(maxlen=40)
        page.set_default_timeout(PATIENCE * 1000)
        # A callback's exception reaches no cell, so hear all that a kernel sends, from its start.
        page.on("websocket", self._listen)

    def _listen(self, channel):
        if "/api/kernels/" in channel.url:
            channel.on("framereceived", self._hear)
            channel.on("framesent", lambda frame: self._note("sent", *unpacked(frame)))

    def _note(self, way, kind, content):
        self.traffic.append(f"{time.strftime('%X')} {way} {kind} {str(content)[:150]}")

    def _hear(self, frame):
        kind, content = unpacked(frame)
        self._note("got", kind, content)
        if kind == "error" or content.get("name") == "stderr":
            self._errors.append(content)

    def wait_for(self, promise, argument=None):
        """What some JavaScript resolves to. `page.evaluate` alone would wait for ever."""
        late = f"new Promise((_, fail) => setTimeout(fail, {PATIENCE * 1000}, 'No answer came'))"
        return self.page.evaluate(f"argument => Promise.race([{promise}, {late}])", argument)

    def visit(self, name):
        path = f"{self.folder}/{name}.ipynb"
        self.page.goto(f"{self.address}/lab/tree/{path}?reset&token={self.token}")

    def open(self, name):
        self.visit(name)
        self.page.wait_for_function(f"() => {KERNEL}?.connectionStatus === 'connected'")
        self.wait_for(f"{KERNEL}.info")
        self.wait_until_idle()
        return self

    def reopen_without_kernel(self):
        """Load the page afresh, and open the same notebook with no kernel at all."""
        path = self.page.evaluate(f"{NOTEBOOK}.context.path")
        self.page.goto(f"{self.address}/lab?reset&token={self.token}")
        self.page.locator(".jp-Launcher").wait_for()
        self.command("docmanager:open", path=path, kernelPreference={"shouldStart": False})
        self.page.get_by_role("button", name="No Kernel").first.wait_for()

    def choose(self, *path):
        """Click through the menu bar."""
        for label in path:
            self.page.locator(".lm-MenuBar, .lm-Menu").get_by_text(label, exact=True).click()

    def agree(self):
        """Accept a dialog as it comes."""
        self.page.locator(".jp-Dialog .jp-mod-accept").click()

    def restart(self):
        self.wait_for(f"{NOTEBOOK}.sessionContext.restartKernel()")
        self.wait_until_idle()

    def restart_and_run(self):
        self.command("notebook:clear-all-cell-outputs")  # so that the last prompt is the new run's
        self.choose("Kernel", "Restart Kernel and Run All Cells…")
        self.agree()
        cells = f"{NOTEBOOK}.content.widgets.filter(cell => cell.model.type === 'code')"
        self.page.wait_for_function(f"() => {cells}.at(-1).model.executionCount")
        self.wait_until_idle()
        return self

    def wait_for_run_all(self):
        """Wait until the menu's Run All has moved to the last cell, which it does at its very end.

        That move scrolls the page, and on a slow machine it comes well after the last output.
        """
        expect(self.page.locator(".jp-Cell").last).to_be_focused()

    def wait_for_autosave(self):
        self.page.wait_for_function(f"() => !{NOTEBOOK}.context.model.dirty")

    def lose_kernel(self):
        heard = len(self._errors)
        self.wait_for(f"{NOTEBOOK}?.sessionContext?.shutdown()")
        del self._errors[heard:]  # ipykernel sometimes complains of a pending task as it ends

    def export(self, form, folder):
        """Export through the File menu, changing no setting, and open the file in a new tab."""
        # The export opens a tab that lasts only until its download begins, and Playwright can miss
        # both. So note the address that JupyterLab opens, and fetch it with the browser's cookies.
        self.wait_for_autosave()  # or the export's own save might meet it
        self.page.bring_to_front()
        self.page.evaluate("window.exportAddress = null")
        self.page.evaluate("() => { window.open = address => { window.exportAddress = address } }")
        self.choose("File", "Save and Export Notebook As", form)
        if form == "HTML":
            expect(self.page.get_by_label("Sanitize HTML output")).to_be_checked()
            self.agree()
        address = self.page.wait_for_function("window.exportAddress").json_value()
        referrer = {"Referer": self.page.url}  # as a tab would send, or the server refuses
        reply = self.page.request.get(address, headers=referrer, timeout=PATIENCE * 1000)
        assert reply.ok and "attachment" in reply.headers["content-disposition"]
        (exported := folder / "exported.html").write_bytes(reply.body())
        self._exports.append(tab := self.page.context.new_page())
        tab.route(re.compile("^https?:"), lambda route: route.abort())  # MathJax, from its CDN
        tab.goto(exported.as_uri())
        return tab

    def command(self, name, **arguments):
        self.wait_for("jupyterapp.commands.execute(...argument).then(() => {})", [name, arguments])

    def run(self):
        self.command("notebook:run-all-cells")
        self.wait_until_idle()
        # Cells reach the page one by one, and on a slow machine well after they have been run.
        self.page.wait_for_function(f"() => !{NOTEBOOK}.content.widgets.some(c => c.placeholder)")
        return self

    def wait_until_idle(self):
        self.page.wait_for_function(f"() => {KERNEL}?.status === 'idle'")

    def execute(self, code):
        """Run some code in the kernel, outside any cell, and return what it prints."""
        return self.wait_for(
            f"""(async code => {{ let printed = ''; const run = {KERNEL}.requestExecute({{code}});
                run.onIOPub = message => {{ printed += message.content.text ?? '' }};
                await run.done; return printed }})(argument)""",
            code,
        )

    def widget(self, index=0):
        root = self.page.locator(".jp-OutputArea-output > .widget-vbox").nth(index)
        return Widget(bring_into_view(root))

    def slides(self):
        """Present the open notebook with a clicker, stopping at each slide once it is whole."""
        kind = "cell => cell.model.getMetadata('slideshow')?.slide_type"
        kinds = self.page.evaluate(f"() => {NOTEBOOK}.content.widgets.map({kind})")
        steps = [(i, kind) for i, kind in enumerate(kinds) if kind in ("slide", "fragment")]
        self.page.locator(".jp-Cell h1").click()
        self.page.locator("[data-command='deck:toggle']").first.click()
        self.page.locator(".jp-deck-mod-direction-forward").wait_for()
        for (i, _), (_, following) in pairwise([*steps, (None, "slide")]):
            self.page.wait_for_function(f"() => {NOTEBOOK}.content.activeCellIndex === {i}")
            if following == "slide":
                yield self.page.locator(".jp-Deck .jp-Cell.jp-deck-mod-visible:visible")
            self.page.keyboard.press("PageDown")
        self.command("deck:stop")  # or a notebook opened in this tab would be a deck too

    def errors(self):
        return list(self._errors)

    def close(self):
        self.lose_kernel()
        for page in self.page, *self._exports:
            page.close()


class Widget:
    """A live widget. Its controls are found by their labels, and its squares by their numbers."""

    def __init__(self, root):
        self.root, self.board, self.mouse = root, root.locator(".sl-pad"), root.page.mouse

    def handle(self, label):
        return self.root.get_by_role("slider", name=label)

    def slide(self, label, steps):
        for _ in range(abs(steps)):
            self.handle(label).press("ArrowRight" if steps > 0 else "ArrowLeft")

    def choose(self, label, option):
        self.root.get_by_label(label, exact=True).select_option(label=option)

    def box(self, label):
        return self.root.get_by_label(label, exact=True)

    def type(self, label, text):
        self.box(label).fill(text)

    def press(self, label):
        self.root.get_by_role("button", name=label, exact=True).press("Enter")

    def click(self, label):
        self.root.get_by_role("button", name=label).click()

    def middle(self, square):
        box = self.root.locator(f'[data-square="{square}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def hold(self, *squares):
        """Press the mouse on the first square, and move it over the others."""
        bring_into_view(self.board)
        self.mouse.move(*self.middle(squares[0]))
        self.mouse.down()
        for square in squares[1:]:
            self.mouse.move(*self.middle(square), steps=3)

    def drag(self, *squares):
        self.hold(*squares)
        self.mouse.up()

    def swipe(self, *squares):
        """Drag with a finger, which must first tap the square that it will drag from."""
        self.tap(squares[0])
        self.touch(*squares)

    def tap(self, square):
        bring_into_view(self.board)
        self.root.page.touchscreen.tap(*self.middle(square))

    def touch(self, *squares):
        """Put a finger on the first square, slide it over the others, and lift it."""
        bring_into_view(self.board)
        screen = self.root.page.context.new_cdp_session(self.root.page)
        for i, (x, y) in enumerate([self.middle(square) for square in squares]):
            touch = {"type": "touchMove" if i else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def keys(self, keys):
        for key in keys.split():
            self.board.press(key)

    def shows(self, words):
        """Wait for some words beside the board."""
        expect(self.root.locator(".sl-words")).to_contain_text(words)

    def draws(self, words):
        """Wait for some words in the description of the board or of a chart."""
        expect(self.root.locator(f'svg[role=img][aria-label*="{words}"]')).to_have_count(1)

    def says(self, words):
        expect(self.root.get_by_role("status")).to_contain_text(words)
