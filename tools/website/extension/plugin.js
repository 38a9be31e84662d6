// The site's JupyterLab extension. It imports nothing from JupyterLab, so it needs no bundler:
// `init` and `get` are all that JupyterLab asks of a prebuilt extension.
(globalThis._JUPYTERLAB ??= {})["snakes-and-ladders-site"] = {
  init() {},

  async get() {
    const [tabs, corrections, { saveInTurn }] = await Promise.all([
      import("./tabs.js"),
      import("./corrections.js"),
      import("./saves.js"), // live.py copies this file from the course's own extension.
    ]);

    function activate(app) {
      const href = "../../_static/scrolling.css"; // relative to a page such as live/lab/
      document.head.append(
        Object.assign(document.createElement("link"), { rel: "stylesheet", href }),
      );
      tabs.keepLayoutPerTab(app.serviceManager.workspaces);
      saveInTurn(app);
      if (!isSecureContext) return; // The rest uses locks and hashes, which need HTTPS.

      // A first visit also opens its notebook during start-up, so ask how the page was reached.
      let isReloading = performance.getEntriesByType("navigation")[0]?.type === "reload";
      app.restored.then(() => (isReloading = false));
      const views = new WeakMap(); // each open file's widgets
      function createNew(widget, context) {
        if (!views.has(context)) {
          views.set(context, []);
          // JupyterLab makes the widget first, and then calls `initialize` to read the file.
          // Before that read, take the file from any other tab and apply any correction.
          const read = context.initialize.bind(context);
          const isReopened = isReloading;
          context.initialize = async (isNew) => {
            await tabs.claim(app, context, views.get(context));
            // Whatever goes wrong with a correction, the student's own copy must still open.
            await corrections.bringUpToDate(app, context.path).catch(console.warn);
            // Until a notebook has a kernel, Run All erases its outputs and runs nothing. So make
            // the kernel before the cells are shown. This does not wait for Python to load.
            // During a reload it may be too soon for a kernel, so JupyterLab keeps its own order.
            if (!isReopened) await context.sessionContext.initialize();
            return read(isNew);
          };
        }
        views.get(context).push(widget);
      }
      for (const kind of ["Notebook", "Editor"]) {
        app.docRegistry.addWidgetExtension(kind, { createNew });
      }
    }

    return () => ({ id: "snakes-and-ladders-site:plugin", autoStart: true, activate });
  },
};
