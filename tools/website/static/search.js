// The search page. MiniSearch ranks the sections that search.py wrote.

import MiniSearch from "./minisearch/dist/es/index.js";

const MOST_RESULTS = 20;
const MATHS = /(\\\(.*?\\\))/; // MathJax typesets these in an excerpt
const WORD = /([\p{L}\p{N}]+)/u;

const words = (text) => text.split(WORD).filter((_, place) => place % 2);
const prose = (text) => text.split(MATHS).filter((_, place) => place % 2 === 0).join(" ");
const singular = (word) => word.toLowerCase().replace(/(?<=..[^s])s$/, "");
const stems = (text) => words(prose(text)).map(singular);
const holds = (text, phrase) =>
  ` ${stems(text).join(" ")} `.includes(` ${stems(phrase).join(" ")} `);

/** The matching sections, best first. The section that defines the term comes before the rest. */
function search(sections, query) {
  const index = new MiniSearch({
    fields: ["title", "terms", "passages", "code"],
    extractField: (section, field) =>
      field === "id" ? section.id : [section[field]].flat().join(" "),
    tokenize: (text) => words(prose(text)),
    processTerm: singular,
  });
  index.addAll(sections.map((section, id) => ({ ...section, id })));
  const inSeries = (id) => /^notebooks\/[^/]*$/.test(sections[id].url);
  const options = {
    combineWith: "AND",
    prefix: true,
    boost: { title: 3, terms: 2, code: 0.3 },
    boostDocument: (id) => inSeries(id) ? 2 : 1,
  };
  let results = index.search(query, options);
  if (!results.length) results = index.search(query, { ...options, fuzzy: 0.2 }); // allow a typo

  // A term is taught where the series first has it in bold: as the whole of a bold phrase, as part
  // of one, or as separate words. Failing that, it is taught under the first heading that has it.
  const inOrder = results.map(({ id }) => id).filter(inSeries).sort((a, b) => a - b);
  const first = [
    ({ terms }) => terms.some((term) => holds(term, query) && holds(query, term)),
    ({ terms }) => terms.some((term) => holds(term, query)),
    ({ terms }) => stems(query).every((stem) => terms.flatMap(stems).includes(stem)),
    ({ title }) => holds(title, query),
  ].flatMap((teaches) => inOrder.filter((id) => teaches(sections[id])))[0];
  results.sort((a, b) => (b.id === first) - (a.id === first));
  return results.map(({ id, terms }) => ({ section: sections[id], found: new Set(terms) }));
}

/** The first of the section's passages, or else its lines of code, with most of the words found. */
function bestPassage({ section, found }, query) {
  const hits = (text) =>
    new Set(stems(text).filter((stem) => found.has(stem))).size + holds(text, query);
  const best = (texts) => [...texts].sort((a, b) => hits(b) - hits(a))[0] ?? "";
  const [passage, line] = [best(section.passages), best(section.code)];
  const isCode = !hits(passage) && hits(line) > 0;
  return { text: isCode ? line : passage, isCode };
}

/** A result's link and excerpt. A passage far below its heading is what the link scrolls to. */
function entry(result, query) {
  const { url, page, title, passages } = result.section;
  const { text, isCode } = bestPassage(result, query);
  const pieces = text.split(MATHS)
    .flatMap((piece, place) => place % 2 ? piece : piece.split(WORD))
    .map((piece) => result.found.has(singular(piece)) ? element("mark", piece) : piece);
  const link = Object.assign(element("a", title), { href: url });
  if (passages.indexOf(text) > 0 && !holds(title, query)) link.href += textFragment(text);
  const excerpt = element("p", ...(isCode ? [element("code", ...pieces)] : pieces));
  return element("li", link, element("small", title === page ? "" : page), excerpt);
}

/** An address's ending that scrolls to a passage's words. Other browsers show the heading. */
function textFragment(passage) {
  const [longest] = passage.split(/\\\(.*?\\\)| · /).sort((a, b) => b.length - a.length);
  return `:~:text=${encodeURIComponent(longest.trim()).replaceAll("-", "%2D")}`;
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children); // Strings are added as text, so markup in a query stays harmless.
  return made;
}

const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
const [box, status, list] = [".bd-search-container input", "#search-status", "#search-results"]
  .map((selector) => document.querySelector(selector));
box.value = query;
if (query) {
  status.textContent = "Searching…";
  const sections = await (await fetch(new URL("sections.json", import.meta.url))).json();
  const results = search(sections, query);
  list.append(...results.slice(0, MOST_RESULTS).map((result) => entry(result, query)));
  status.textContent = results.length > MOST_RESULTS
    ? `The best ${MOST_RESULTS} of ${results.length} sections:`
    : ["No section has all of those words.", "One section:"][results.length] ??
      `${results.length} sections:`;
  if (document.readyState !== "complete") await new Promise((go) => addEventListener("load", go));
  await MathJax.startup.promise;
  await MathJax.typesetPromise([list]);
}
