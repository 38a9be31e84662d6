// The website's extension uses this file too.

const STYLE = `
  /* With no space below it, a closed fold looks like a heading for the next paragraph, and the
     sentence after a solution's code looks like more code. */
  .jp-RenderedMarkdown details,
  .jp-RenderedMarkdown details > pre:not(:last-child) {
    margin-bottom: 1em !important;
  }

  /* A line beside an open proof or solution shows the reader where it ends. */
  .jp-RenderedMarkdown details[open] {
    border-left: 3px solid var(--jp-border-color1);
    padding-left: 1em;
  }

  /* MathJax would end a line at any sign, even the minus of "d - 1". As a block, a formula moves
     to the next line whole, and is broken only if it is wider than the page. */
  .jp-RenderedMarkdown mjx-container:not([display]) > mjx-math {
    display: inline-block;
  }
`;

/** Make the notebooks' folds and formulas easier to read. */
export function styleProse() {
  document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
}
