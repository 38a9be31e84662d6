// Once a student's browser has saved a notebook, JupyterLite opens that copy and ignores the site's
// file. This script notices when the site's file has been corrected since, by comparing the stamps
// that editions.py describes.

import { notify } from "./notices.js";

const LIVE = new URL("../..", import.meta.url);

/** Before a file is opened: replace an outdated copy, or offer the new one if it holds work. */
export async function bringUpToDate(app, path) {
  if (!path.endsWith(".ipynb")) return;
  const { contents } = app.serviceManager;
  const [copy, editions] = await Promise.all([stored(contents, path), fromSite("editions.json")]);
  if (!copy) return;
  const stamp = stampOf(copy, path, editions);
  const latest = editions[stamp?.path];
  if (!latest || stamp.edition === latest.edition) return;

  const cells = await fingerprint(copy);
  if (cells === stamp.cells || cells === latest.cells) {
    await store(contents, path, latest);
  } else if (stamp.cells !== latest.cells) {
    const beside = await placeBeside(contents, path, latest, editions);
    const message =
      `This notebook has been corrected. Your work is kept, and the new one is ${beside}`;
    notify(app, message, { button: "Open the new one", path: beside });
  }
}

/** The stamp of the published notebook that a copy came from. A student's own file has none. */
function stampOf(copy, path, editions) {
  if (copy.metadata?.published) return copy.metadata.published;
  return editions[path] && { path, cells: editions[path].unstamped };
}

/** Find or make a copy of the latest edition, and return its name. No file is replaced. */
async function placeBeside(contents, path, latest, editions) {
  for (let number = 0;; number++) {
    const suffix = ["", " (new)"][number] ?? ` (new ${number})`;
    const name = latest.path.replace(/\.ipynb$/, `${suffix}.ipynb`);
    if (name === path) continue;
    const other = await stored(contents, name);
    if (!other) {
      await store(contents, name, latest);
      return name;
    }
    // An older edition with no work in it will do, because opening it brings it up to date.
    const stamp = stampOf(other, name, editions);
    const suitable = [latest.cells, await fingerprint(other)].includes(stamp?.cells);
    if (stamp?.path === latest.path && suitable) return name;
  }
}

/** The stored notebook, or null if there is none. Any other failure to read it is thrown. */
async function stored(contents, path) {
  try {
    return (await contents.get(path, { content: true, format: "json" })).content;
  } catch (error) {
    if (error.response?.status === 404) return null;
    throw error;
  }
}

async function store(contents, path, latest) {
  const content = await fromSite(`files/${latest.path}`);
  await contents.save(path, { type: "notebook", format: "json", content });
}

async function fromSite(name) {
  // Always ask the server, because the browser's cached copy may be days old.
  const reply = await fetch(new URL(name, LIVE), { cache: "no-cache" });
  if (!reply.ok) throw new Error(`${name}: ${reply.status}`);
  return reply.json();
}

/** The same hash as `fingerprint` in editions.py. */
async function fingerprint(notebook) {
  const cells = notebook.cells.map((cell) => [cell.cell_type, [cell.source].flat().join("")]);
  const text = cells.filter(([, source]) => source).flat().join("\0");
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
