// Notices in the corner of the page. JupyterLab cuts one short at 140 characters.

/** Show a message until it is dismissed, and return its id. A button opens the file `open.path`. */
export function notify(app, message, { button, ...open } = {}) {
  const actions = button ? [{ label: button, commandId: "docmanager:open", args: open }] : [];
  const options = { autoClose: false, actions };
  return app.commands.execute("apputils:notify", { message, type: "info", options });
}

export function dismiss(app, id) {
  return app.commands.execute("apputils:dismiss-notification", { id });
}
