// Until a kernel has started, JupyterLab's own `runCell` erases a cell's outputs and runs nothing.
// This makes a run wait for the kernel. The website's extension uses this file too.

// For each notebook whose kernel is starting, one promise. Its cells all wait on it, in order.
const starting = new WeakMap();

async function startKernel({ notebook, sessionContext: session, sessionDialogs }) {
  // JupyterLab names the kernel a moment after it shows the cells, and a run may come first.
  const name = notebook.defaultKernelName || session.kernelPreference.name;
  session.kernelPreference = { ...session.kernelPreference, name };
  await session.initialize();
  if (session.hasNoKernel && await session.startKernel()) {
    await sessionDialogs?.selectKernel(session);
  }
  while (!session.hasNoKernel && !session.session?.kernel && !session.isDisposed) {
    await new Promise((resume) => setTimeout(resume, 100));
  }
}

async function hasKernel(options) {
  const session = options.sessionContext;
  if (!session.session?.kernel && !starting.has(session)) {
    starting.set(session, startKernel(options).finally(() => starting.delete(session)));
  }
  await starting.get(session);
  return !!session.session?.kernel;
}

/**
 * Make the plugin that runs cells, from the module `@jupyterlab/notebook`.
 *
 * JupyterLab uses the executor that is registered last, which is this one. Its own is left enabled,
 * so that cells still run if this file fails to load.
 */
export function waitingExecutor({ INotebookCellExecutor, runCell }) {
  const executor = {
    async runCell(options) {
      const needsKernel = options.cell.model.type === "code" && options.sessionContext;
      return (!needsKernel || await hasKernel(options)) && runCell(options);
    },
  };
  return {
    id: "snakes-and-ladders:run",
    provides: INotebookCellExecutor,
    activate: () => executor,
  };
}
