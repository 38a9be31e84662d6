// The site's JupyterLab extension. It needs no bundler: JupyterLab hands its own modules to `init`,
// and then asks `get` for the plugins.
(globalThis._JUPYTERLAB ??= {})["snakes-and-ladders-site"] = {
  init(scope) {
    this.shared = scope;
  },

  async get() {
    const [tabs, corrections, prose, runs, saves] = await Promise.all([
      import("./tabs.js"),
      import("./corrections.js"),
      // live.py copies these three files from the course's own extension.
      import("./prose.js"),
      import("./runs.js"),
      import("./saves.js"),
    ]);
    const notebook = (await Object.values(this.shared["@jupyterlab/notebook"])[0].get())();

    function activate(app) {
      const href = "../../_static/scrolling.css"; // relative to a page such as live/lab/
      document.head.append(
        Object.assign(document.createElement("link"), { rel: "stylesheet", href }),
      );
      tabs.keepLayoutPerTab(app.serviceManager.workspaces);
      prose.styleProse();
      saves.saveInTurn(app);
      if (!isSecureContext) return; // The rest uses locks and hashes, which need HTTPS.

      const views = new WeakMap(); // each open file's widgets
      function createNew(widget, context) {
        if (!views.has(context)) {
          views.set(context, []);
          // JupyterLab makes the widget first, and then calls `initialize` to read the file.
          // Before that read, take the file from any other tab and apply any correction.
          const read = context.initialize.bind(context);
          context.initialize = async (isNew) => {
            await tabs.claim(app, context, views.get(context));
            // Whatever goes wrong with a correction, the student's own copy must still open.
            await corrections.bringUpToDate(app, context.path).catch(console.warn);
            return read(isNew);
          };
        }
        views.get(context).push(widget);
      }
      for (const kind of ["Notebook", "Editor"]) {
        app.docRegistry.addWidgetExtension(kind, { createNew });
      }
    }

    const plugins = [
      { id: "snakes-and-ladders-site:plugin", activate },
      runs.waitingExecutor(notebook),
    ];
    return () => ({ __esModule: true, default: plugins.map((p) => ({ ...p, autoStart: true })) });
  },
};
