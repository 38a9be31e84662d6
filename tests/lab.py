"""Driving JupyterLab as a reader would."""

import json
import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

PATIENCE = 120  # seconds; a limit for a hung test, not a measure of speed
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{NOTEBOOK}?.sessionContext?.session?.kernel"
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
expect.set_options(timeout=30_000)


@contextmanager
def chromium(path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def jupyter_server(root, home):
    """A server for `root` on the loopback address, with all its own files under `home`."""
    for name, settings in SETTINGS.items():
        file = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))
    token = secrets.token_hex()
    folders = ["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"]
    environment = os.environ | dict.fromkeys(folders, str(home))
    environment["JUPYTERLAB_SETTINGS_DIR"] = str(home / "settings")
    environment["JUPYTERLAB_WORKSPACES_DIR"] = str(home / "workspaces")
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--ip=127.0.0.1", "--port=0"]
    command += ["--expose-app-in-browser", f"--IdentityProvider.token={token}"]
    command += ["--LabApp.extension_manager=readonly"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    with (home / "server.log").open("w") as log:
        process = subprocess.Popen(command, cwd=root, env=environment, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (found := [file for file in home.glob("jpserver-*.json") if file.stat().st_size]):
            assert process.poll() is None, (home / "server.log").read_text()
            assert time.monotonic() < deadline, "JupyterLab did not start"
            time.sleep(0.2)
        yield f"http://127.0.0.1:{json.loads(found[0].read_text())['port']}", token
    finally:
        process.terminate()
        process.wait(PATIENCE)


class Lab:
    """One browser tab."""

    def __init__(self, page, server):
        self.page, (self.address, self.token) = page, server
        page.set_default_timeout(PATIENCE * 1000)

    def open(self, name):
        self.page.goto(f"{self.address}/lab/tree/{name}.ipynb?reset&token={self.token}")
        self.page.wait_for_function(f"() => {KERNEL}?.connectionStatus === 'connected'")
        self.page.evaluate(f"async () => {{ await {KERNEL}.info }}")
        self.wait_until_idle()
        # A callback's exception reaches no cell, so listen to everything that the kernel sends.
        self.page.evaluate(
            f"""() => {{ window.errors = []; {KERNEL}.iopubMessage.connect((_, message) => {{
                if (message.header.msg_type === 'error' || message.content.name === 'stderr')
                    window.errors.push(JSON.stringify(message.content)) }}) }}"""
        )
        return self

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run(self):
        self.command("notebook:run-all-cells")
        self.wait_until_idle()
        return self

    def wait_until_idle(self):
        self.page.wait_for_function(f"() => {KERNEL}?.status === 'idle'")

    def execute(self, code):
        """Run some code in the kernel, outside any cell, and return what it prints."""
        return self.page.evaluate(
            f"""async code => {{ let printed = ''; const run = {KERNEL}.requestExecute({{code}});
                run.onIOPub = message => {{ printed += message.content.text ?? '' }};
                await run.done; return printed }}""",
            code,
        )

    def widget(self, index=0):
        root = self.page.locator(".jp-OutputArea-output > .widget-vbox").nth(index)
        root.scroll_into_view_if_needed()
        return Widget(root)

    def slides(self):
        """Present the open notebook as a speaker would, stopping at each slide once it is whole."""
        kind = "cell => cell.model.getMetadata('slideshow').slide_type"
        steps = self.page.evaluate(f"() => {NOTEBOOK}.content.widgets.map({kind})")
        self.page.locator(".jp-Cell h1").click()
        self.page.locator("[data-command='deck:toggle']").first.click()
        for i, (step, following) in enumerate(zip(steps, [*steps[1:], "slide"], strict=True)):
            if step == "skip":
                continue
            self.page.wait_for_function(f"() => {NOTEBOOK}.content.activeCellIndex === {i}")
            if following != "fragment":
                yield self.page.locator(".jp-Deck .jp-Cell.jp-deck-mod-onscreen:visible")
            if i == 0:
                self.page.locator(".jp-deck-mod-direction-forward").click()
            else:
                self.page.locator(".jp-deck-mod-direction-forward").press("Space")
        self.command("deck:stop")  # or the next notebook would open as a deck too

    def errors(self):
        return self.page.evaluate("window.errors ?? []")

    def close(self):
        self.page.evaluate(f"async () => {{ await {NOTEBOOK}?.sessionContext?.shutdown() }}")
        self.page.close()


class Widget:
    """A live widget. Its controls are found by their labels and worked from the keyboard."""

    def __init__(self, root):
        self.root = root

    def handle(self, label):
        return self.root.locator(".widget-slider", has_text=label).locator(".noUi-handle")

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

    def shows(self, words):
        """Wait for some words in the picture's description, which holds all its captions."""
        pictures = self.root.locator("svg[role=img]")
        expect(pictures.first).to_have_attribute("aria-label", re.compile(re.escape(words)))

    def warns(self, words):
        expect(self.root.get_by_role("alert")).to_contain_text(words)
