// Python's files, kept in the browser's local storage. Another tab may change them at any time.

const PREFIX = `${new URL(".", import.meta.url).pathname} `; // a host may serve several classes
const known = new Map(); // each file as this tab's Python has it

/** False where the visitor has forbidden storage. The widget then says that it cannot keep files. */
export const keepsFiles = (() => {
  try {
    return Boolean(localStorage);
  } catch {
    return false;
  }
})();

/** The stored files that this tab's Python has yet to see, by name. */
export function changedElsewhere() {
  const stored = Object.entries(keepsFiles ? localStorage : {})
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, text]) => [key.slice(PREFIX.length), text]);
  const changed = stored.filter(([name, text]) => known.get(name) !== text);
  for (const [name, text] of changed) known.set(name, text);
  return Object.fromEntries(changed);
}

/** Store the files that Python has just written. */
export function keep(files) {
  for (const [name, text] of Object.entries(keepsFiles ? files : {})) {
    localStorage.setItem(PREFIX + name, text);
    known.set(name, text);
  }
}
