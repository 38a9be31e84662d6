// Makes each open file's saves take turns. The website's extension uses this file too.
//
// A save first checks that the file is as JupyterLab last saw it, then writes it, and then notes
// the new version. JupyterLab lets a second save begin meanwhile: an autosave, or Ctrl+S. That save
// finds a version that has not been noted yet, and so reports "File Changed". The dialog offers to
// reload the file, which would lose whatever was typed after the first save began.

const arranged = new WeakSet(); // a file's context is shared by all the views of that file

/** From now on, each notebook or text file that is opened is saved by one save at a time. */
export function saveInTurn(app) {
  function createNew(_widget, context) {
    if (!arranged.has(context)) queueSaves(context);
    arranged.add(context);
  }
  for (const kind of ["Notebook", "Editor"]) {
    app.docRegistry.addWidgetExtension(kind, { createNew });
  }
}

/**
 * All the requests that come during a save share one further save, which follows it. If the first
 * save fails or is cancelled, they fail with it, so that the user is not asked the same thing twice.
 */
function queueSaves(context) {
  const save = context.save.bind(context);
  let running, waiting;
  context.save = () => {
    if (!running) {
      running = save().finally(() => running = undefined);
      return running;
    }
    waiting ??= running
      .finally(() => waiting = undefined)
      .then(() => context.isDisposed ? undefined : context.save());
    return waiting;
  };
}
