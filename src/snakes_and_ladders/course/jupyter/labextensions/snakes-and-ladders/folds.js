// The website's extension uses this file too.

/** Draw a line beside an open proof or solution, so that the reader can see where it ends. */
export function markFolds() {
  const textContent = `.jp-RenderedMarkdown details[open] {
    border-left: 3px solid var(--jp-border-color1);
    padding-left: 1em;
    margin-bottom: 1em;
  }`;
  document.head.append(Object.assign(document.createElement("style"), { textContent }));
}
