"""Making one save of a notebook meet another, as happens by chance on a slow machine."""

import json

from support.lab import NOTEBOOK

#: Type, and begin a save as autosave does. It writes the file, but gets no reply until `answer()`.
SLOW_SAVE = f"""new Promise(written => {{
    const {{ contents }} = jupyterapp.serviceManager;
    contents.save = async (...request) => {{
        delete contents.save;  // which leaves the usual method for the saves that follow
        // JupyterLite does not tell two versions apart if they are less than half a second apart.
        await new Promise(resume => setTimeout(resume, 600));
        const reply = await contents.save(...request);
        await new Promise(answer => {{ window.answer = answer; written() }});
        return reply;
    }};
    {NOTEBOOK}.model.cells.get(0).sharedModel.setSource('# typed first');
    {NOTEBOOK}.context.save();
}})"""
#: Type into the first cell and press Save, and only then let the slow save end.
SECOND_SAVE = f"""(async typing => {{
    const {{ context, model }} = {NOTEBOOK};
    model.cells.get(0).sharedModel.setSource(typing);
    jupyterapp.commands.execute('docmanager:save').then(() => window.saved = true);
    // If the second save does not wait its turn, it looks at the file before these do.
    for (const _ of [1, 2]) await jupyterapp.serviceManager.contents.get(context.path);
    answer();
}})(argument)"""


def saves_may_overlap(lab):
    """Save during a slow save. No dialog may come, and the file must have the later typing."""
    typing = "# typed during a slow save"
    lab.wait_for(SLOW_SAVE)
    lab.wait_for(SECOND_SAVE, typing)
    outcome = "window.saved ? 'saved' : document.querySelector('.jp-Dialog')?.textContent"
    said = lab.page.wait_for_function(outcome).json_value()
    assert said == "saved", said
    read = f"jupyterapp.serviceManager.contents.get({NOTEBOOK}.context.path, {{content: true}})"
    assert typing in json.dumps(lab.wait_for(read)["content"])
