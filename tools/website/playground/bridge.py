"""Runs in the browser's Python: opens the playground, and carries its messages to the page."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock

import comm
from comm.base_comm import BaseComm

import snakes_and_ladders as sl

DRIVE = Path("/drive")  # In a browser, the package assumes that only this folder's files last.
#: Files from the browser's storage, by name. Each has its `text`, and the `time` of its writing.
Files = dict[str, dict[str, Any]]

# worker.js does not fetch IPython, which is slow to load. The widgets import it, but use it only
# when they are run in a shell, so a stand-in is enough.
for part in "", ".core", ".core.interactiveshell", ".core.getipython", ".display":
    sys.modules[f"IPython{part}"] = MagicMock(get_ipython=lambda: None)


class Bridge:
    """Does a kernel's job for one widget. `post` sends a dict to page.js."""

    def __init__(self, post: Callable[[Any], None], keeps_files: bool, files: Files) -> None:
        # The id of the message being handled. Replies carry it, so that a widget in the page can
        # tell the echo of its own change from a change that Python made.
        self.parent = ""
        self.post = post
        self.stored: dict[str, str] = {}
        bridge = self

        class Comm(BaseComm):
            def publish_msg(
                self,
                msg_type: str,
                data: Any = None,
                metadata: Any = None,
                buffers: Any = None,
                **_: Any,
            ) -> None:
                content = {"comm_id": self.comm_id, "data": data}
                header = {"msg_id": bridge.parent}
                text = json.dumps(
                    {"content": content, "metadata": metadata, "parent_header": header}
                )
                parts = [bytes(buffer) for buffer in buffers or []]
                post({"action": "comm", "kind": msg_type, "json": text, "buffers": parts})

        comm.create_comm = Comm
        if keeps_files:
            DRIVE.mkdir()
            os.chdir(DRIVE)
        self.restore(files)
        self.widget = sl.widgets.playground()
        post({"action": "show", "model": self.widget.model_id})

    def receive(self, request: dict[str, Any]) -> None:
        """Give a message to its widget, and then give the page any files that have been written."""
        self.restore(request["files"])
        self.parent = request["id"]
        message = json.loads(request["json"]) | {"buffers": request["buffers"]}
        comm.get_comm_manager().comms[message["content"]["comm_id"]].handle_msg(message)

        paths = [path for path in DRIVE.rglob("*") if path.is_file()]
        files = {str(path.relative_to(DRIVE)): path.read_text(encoding="utf-8") for path in paths}
        written = dict(files.items() - self.stored.items())
        self.stored = files
        self.post({"action": "done", "parent": self.parent, "files": written})

    def restore(self, files: Files) -> None:
        """Write files that were kept on an earlier visit, or by another tab."""
        for name, file in files.items():
            (DRIVE / name).parent.mkdir(parents=True, exist_ok=True)
            (DRIVE / name).write_text(file["text"], encoding="utf-8")
            # The playground lists its saved games by their files' times, newest first.
            os.utime(DRIVE / name, (file["time"], file["time"]))
            self.stored[name] = file["text"]
