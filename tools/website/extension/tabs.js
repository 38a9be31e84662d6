// All of a browser's tabs share the student's files. This keeps a file open in only one tab.

import { dismiss, notify } from "./notices.js";

const SITE = new URL("../..", import.meta.url).pathname; // One host may serve several sites.
const ASK_EVERY = 1000; // milliseconds
const ASKS_BEFORE_NOTICE = 3;

/** A tab remembers its own open files over a reload, and a Run button starts it with none. */
export function keepLayoutPerTab(workspaces) {
  const key = `${SITE} layout`;
  if (new URLSearchParams(location.search).has("path")) sessionStorage.removeItem(key);

  // A workspace that the student has named stays where JupyterLite keeps it.
  const [fetch, save] = [workspaces.fetch.bind(workspaces), workspaces.save.bind(workspaces)];
  workspaces.fetch = async (id) => {
    if (id !== "default") return await fetch(id);
    return JSON.parse(sessionStorage.getItem(key)) ?? { data: {}, metadata: { id } };
  };
  workspaces.save = async (id, workspace) => {
    if (id !== "default") return await save(id, workspace);
    sessionStorage.setItem(key, JSON.stringify(workspace));
  };
}

/** Wait until no other tab has this file. Keep it until it is closed, or another tab wants it. */
export async function claim(app, context, widgets) {
  const channel = new BroadcastChannel(SITE);
  let lock = new AbortController();
  context.disposed.connect(() => {
    lock.abort();
    channel.close();
  });
  if (context.isDisposed) throw new Error(`${context.path} was closed before it was read.`);
  await acquire(app, context.path, channel, lock.signal);

  context.pathChanged.connect(() => {
    lock.abort();
    lock = new AbortController();
    acquire(app, context.path, channel, lock.signal).catch(console.warn);
  });

  let leaving = false;
  channel.onmessage = async ({ data: path }) => {
    if (path !== context.path || leaving) return;
    // If the save below fails, this stays true, so the file and its unsaved work stay in this tab.
    leaving = true;
    await context.ready;
    while (context.model.dirty && !context.isDisposed) await context.save();
    for (const widget of widgets) widget.dispose();
    const message = `Saved here, and now open in another tab: ${path}`;
    // Without "_noref", Jupyter Notebook would open it in yet another tab.
    notify(app, message, { button: "Bring it back", path, options: { ref: "_noref" } });
  };
}

/**
 * Take a file's lock, and keep asking the tab that holds it to let go. The lock is then held until
 * `signal` is aborted or this tab is closed.
 */
async function acquire(app, path, channel, signal) {
  let [asks, notice] = [0, undefined];
  function ask() {
    channel.postMessage(path);
    if (asks++ === ASKS_BEFORE_NOTICE) {
      notice = notify(app, `Waiting for another tab. Go to it, or close it, to open ${path}`);
    }
  }
  ask();
  const asking = setInterval(ask, ASK_EVERY);
  const released = new Promise((resolve) => signal.addEventListener("abort", resolve));
  try {
    await new Promise((granted, refused) => {
      navigator.locks
        .request(SITE + path, { signal }, () => {
          granted();
          return released;
        })
        .catch(refused);
    });
  } finally {
    clearInterval(asking);
    notice?.then((id) => dismiss(app, id));
  }
}
