// Python's files, kept in the browser's local storage. Another tab may change them at any time.

const PAGE = new URL(".", import.meta.url).pathname; // One host may serve several sites.
const PREFIX = `${PAGE} `; // A file's text is stored under this prefix and the file's name.
const TIME_PREFIX = `${PAGE}time `; // Under this one is when it was written, in seconds.
const known = new Map(); // the text of each file that this tab's Python already has

/** False where the visitor has forbidden storage. The widget then says that it cannot keep files. */
export const keepsFiles = (() => {
  try {
    return Boolean(localStorage);
  } catch {
    return false;
  }
})();

/** The stored files that this tab's Python has yet to see. A missing time counts as oldest. */
export function changedElsewhere() {
  const stored = Object.entries(keepsFiles ? localStorage : {})
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, text]) => [key.slice(PREFIX.length), text]);
  const changed = stored.filter(([name, text]) => known.get(name) !== text);
  for (const [name, text] of changed) known.set(name, text);
  const time = (name) => Number(localStorage.getItem(TIME_PREFIX + name));
  return Object.fromEntries(changed.map(([name, text]) => [name, { text, time: time(name) }]));
}

/** Store the files that Python has just written. */
export function keep(files) {
  for (const [name, text] of Object.entries(keepsFiles ? files : {})) {
    localStorage.setItem(PREFIX + name, text);
    localStorage.setItem(TIME_PREFIX + name, Date.now() / 1000);
    known.set(name, text);
  }
}
