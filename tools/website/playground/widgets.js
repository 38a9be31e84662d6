// Joins ipywidgets' HTML manager to the worker. Each widget has a "comm", a two-way channel, and
// its messages are those that Jupyter would carry.

/** The manager, once the scripts that index.html names have arrived. */
async function loadManager() {
  if (document.readyState !== "complete") {
    await new Promise((loaded) => addEventListener("load", loaded));
  }
  requirejs.config({ baseUrl: "parts", waitSeconds: 0 });
  const load = (name) => new Promise((loaded, failed) => requirejs([name], loaded, failed));
  const { HTMLManager } = await load("@jupyter-widgets/html-manager");
  return new HTMLManager({ loader: load });
}

export class Widgets {
  #manager = loadManager();
  #listeners = new Map(); // for each comm's id, the function that takes its messages
  #unanswered = new Map(); // each message's callbacks, until Python has dealt with it
  #sent = 0;
  #post;

  /** `post` sends a message to Python. */
  constructor(post) {
    this.#post = post;
  }

  /** Apply a message from Python. The caller must wait for this before it passes on the next. */
  async receive({ kind, json, buffers }) {
    const manager = await this.#manager, message = { ...JSON.parse(json), buffers };
    const id = message.content.comm_id;
    if (kind === "comm_open") return manager.handle_comm_open(this.#comm(id), message);
    if (kind === "comm_msg") await this.#listeners.get(id)(message);
  }

  /** Tell a widget that Python has handled its message. Until then it sends no further value. */
  finished(id) {
    this.#unanswered.get(id)?.iopub?.status?.({ content: { execution_state: "idle" } });
    this.#unanswered.delete(id);
    document.body.classList.toggle("working", this.#unanswered.size > 0);
  }

  /** Put a widget into an element. */
  async show(id, element) {
    const manager = await this.#manager;
    await manager.display_view(manager.create_view(await manager.get_model(id)), element);
  }

  #comm(comm_id) {
    return {
      comm_id,
      on_close() {},
      on_msg: (listener) => this.#listeners.set(comm_id, listener),
      send: (data, callbacks, _metadata, buffers = []) => {
        const id = String(++this.#sent);
        this.#unanswered.set(id, callbacks);
        document.body.classList.add("working");
        this.#post({ id, json: JSON.stringify({ content: { comm_id, data } }), buffers });
        return id;
      },
    };
  }
}
