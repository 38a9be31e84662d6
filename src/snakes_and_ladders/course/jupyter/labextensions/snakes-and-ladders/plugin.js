// The changes that the course needs in JupyterLab, and that no setting can make. There is no build
// step: JupyterLab hands its own modules to `init`, and then asks `get` for the plugins.
(globalThis._JUPYTERLAB ??= {})["snakes-and-ladders"] = (() => {
  const DECK = "@deathbeds/jupyterlab-deck:plugin";
  let shared;

  async function load(name) {
    return (await Object.values(shared[name])[0].get())();
  }

  // jupyterlab-deck saves that it is presenting, and would open the next notebook as a deck.
  async function leaveDeckMode() {
    const settings = new (await load("@jupyterlab/services")).SettingManager();
    const { raw } = await settings.fetch(DECK);
    const left = raw.replace(/("active"\s*:\s*)true/, "$1false");
    if (left !== raw) await settings.save(DECK, left);
  }

  // JupyterLab's own scroll misses a heading whose cell is not yet laid out, or finds its namesake
  // in another notebook. `setFragment` is how it follows a link from outside the notebook.
  function followLinks(_app, notebooks) {
    document.addEventListener("click", (event) => {
      const link = event.target.closest?.(".jp-RenderedMarkdown a[href^='#']");
      const panel = link && notebooks.find((each) => each.node.contains(link));
      if (!panel) return;
      event.preventDefault();
      event.stopPropagation();
      panel.setFragment(link.hash);
    }, { capture: true });
  }

  // A widget updates its still by a display id, which a page forgets when it is reloaded. The still
  // has that id in its markup too, so the saved notebook can go on following the widget.
  function updateStills(_app, notebooks) {
    notebooks.widgetAdded.connect((_, panel) => {
      panel.sessionContext.iopubMessage.connect((_, { header, content }) => {
        if (header.msg_type !== "update_display_data") return;
        const mark = `data-still="${content.transient?.display_id}"`;
        for (const { outputs } of panel.model.cells) {
          for (let i = 0; i < outputs?.length; i++) {
            const shown = String(outputs.get(i).data["text/html"]);
            if (shown.includes(mark) && shown !== content.data["text/html"]) {
              outputs.set(i, { output_type: "display_data", data: content.data, metadata: {} });
            }
          }
        }
      });
    });
  }

  return {
    init(scope) {
      shared = scope;
    },

    async get() {
      const notebook = await load("@jupyterlab/notebook");
      const { INotebookTracker } = notebook;
      const [{ styleProse }, { waitingExecutor }, { saveInTurn }] = await Promise.all([
        import("./prose.js"),
        import("./runs.js"),
        import("./saves.js"),
      ]);
      // This must be done here, before any plugin has read its settings.
      await leaveDeckMode().catch(console.warn);
      const plugins = [
        waitingExecutor(notebook),
        { id: "snakes-and-ladders:links", requires: [INotebookTracker], activate: followLinks },
        { id: "snakes-and-ladders:stills", requires: [INotebookTracker], activate: updateStills },
        { id: "snakes-and-ladders:prose", activate: styleProse },
        { id: "snakes-and-ladders:saves", activate: saveInTurn },
      ];
      return () => ({ __esModule: true, default: plugins.map((p) => ({ ...p, autoStart: true })) });
    },
  };
})();
