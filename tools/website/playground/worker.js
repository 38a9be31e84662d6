// Loads Pyodide and the package, from the same files as the site's notebooks, and runs bridge.py.

const PACKAGE = "snakes-and-ladders";
// No widget draws with matplotlib, and there are no cells for IPython to run. Both are slow to load.
const UNUSED = ["ipython", "matplotlib"];

function tell(step, words) {
  postMessage({ action: "progress", step, words });
}

/** Pyodide reports nothing while it downloads, so count what passes through `fetch`. */
function countDownloads() {
  const plain = fetch;
  let [bytes, open] = [0, 0];
  async function count(response) {
    const reader = response.body.getReader();
    for (let part; !(part = await reader.read()).done;) {
      bytes += part.value.length;
      // How much will come is not known, so the bar only creeps towards the end of this step.
      const words = `Fetching and starting Python: ${(bytes / 1e6).toFixed(1)} MB so far.`;
      tell(2 * bytes / (bytes + 5e6), words);
    }
    if (!--open) tell(2, "Starting Python.");
  }
  self.fetch = async (...request) => {
    open++;
    const response = await plain(...request);
    count(response.clone()).catch(console.warn); // Pyodide itself reports a failed download.
    return response;
  };
}

async function start({ pyodide, packages, keepsFiles, files }) {
  const [{ loadPyodide }, lock, program] = await Promise.all([
    import(pyodide),
    fetch(`${packages}pyodide-lock.json`).then((response) => response.json()),
    fetch("bridge.py").then((response) => response.text()),
  ]);
  for (const entry of Object.values(lock.packages)) {
    entry.depends = entry.depends.filter((name) => !UNUSED.includes(name));
  }

  countDownloads();
  const options = { lockFileContents: lock, packageBaseUrl: packages, packages: [PACKAGE] };
  const python = await loadPyodide(options);
  tell(3, "Solving the classic board.");
  python.runPython(program);
  const post = (message) => postMessage(message.toJs({ dict_converter: Object.fromEntries }));
  const bridge = python.globals.get("Bridge")(post, keepsFiles, python.toPy(files));
  onmessage = ({ data }) => bridge.receive(python.toPy(data)); // an error reaches worker.onerror
}

onmessage = ({ data }) =>
  start(data).catch((error) => {
    console.error(error);
    postMessage({ action: "fail", cause: error.message.trim().split("\n").at(-1) });
  });
