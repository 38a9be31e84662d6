// Starts Python in a worker, so that the page still responds while Python loads and calculates.

import { changedElsewhere, keep, keepsFiles } from "./storage.js";
import { Widgets } from "./widgets.js";

const [waiting, bar, progress, problem, place] = "#waiting progress #progress #problem #playground"
  .split(" ")
  .map((selector) => document.querySelector(selector));

// The theme that the visitor chose on the pages to read.
if (keepsFiles) document.documentElement.dataset.theme = localStorage.getItem("mode") ?? "auto";

function fail(cause) {
  bar.hidden = progress.hidden = true;
  problem.hidden = false;
  problem.textContent = `The playground has stopped. Check your connection, and reload. (${cause})`;
  problem.parentNode.prepend(problem);
}

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const widgets = new Widgets((message) => {
  worker.postMessage({ ...message, files: changedElsewhere() });
});

const actions = {
  async show({ model }) {
    await widgets.show(model, place);
    waiting.hidden = true;
  },
  progress({ step, words }) {
    bar.value = step;
    progress.textContent = words;
  },
  comm: (message) => widgets.receive(message),
  done({ parent, files }) {
    keep(files);
    return widgets.finished(parent);
  },
  fail: ({ cause }) => fail(cause),
};
// Handle the worker's messages one at a time, in order. Otherwise a widget could be shown before
// the messages that fill it in had been applied.
let queue = Promise.resolve();
worker.onmessage = ({ data }) => {
  queue = queue.then(() => actions[data.action](data)).catch((error) =>
    fail(error.message ?? error)
  );
};
worker.onerror = (event) => fail(event.message ?? "its program did not arrive");

const live = new URL("../live/", import.meta.url);
worker.postMessage({
  pyodide: new URL(document.body.dataset.pyodide, live).href,
  packages: new URL("packages/", live).href,
  keepsFiles,
  files: changedElsewhere(),
});
