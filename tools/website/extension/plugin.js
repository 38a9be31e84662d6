// The site's JupyterLab extension. It imports nothing from JupyterLab, so it needs no bundler:
// `init` and `get` are all that JupyterLab asks of a prebuilt extension.
(globalThis._JUPYTERLAB ??= {})["snakes-and-ladders-site"] = {
  init() {},

  async get() {
    const [tabs, corrections] = await Promise.all([
      import("./tabs.js"),
      import("./corrections.js"),
    ]);

    function activate(app) {
      const href = "../../_static/scrolling.css"; // from each app's page, such as live/lab/
      document.head.append(
        Object.assign(document.createElement("link"), { rel: "stylesheet", href }),
      );
      tabs.keepLayoutPerTab(app.serviceManager.workspaces);
      if (!isSecureContext) return; // locks and hashes need HTTPS

      const views = new WeakMap(); // each open file's widgets
      function createNew(widget, context) {
        if (!views.has(context)) {
          views.set(context, []);
          // JupyterLab reads the file after it has made the widget, so there is time to step in.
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

    return () => ({ id: "snakes-and-ladders-site:plugin", autoStart: true, activate });
  },
};
