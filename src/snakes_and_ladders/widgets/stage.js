// The browser's half of stage.py. It shows what Python drew, and reports what the reader does.
// The pad is a clear sheet over the board, and a grip is something on it that can be dragged.
// dragging.py draws both, and works out the "prices": what a drop on each square would do.

const MARKUP = `
  <div class="sl-bar"><p role="status"></p><button class="sl-button" hidden></button></div>
  <div class="sl-board">
    <div class="sl-picture"></div><div class="sl-pad"></div><div class="sl-bubble" hidden></div>
  </div>
  <div class="sl-side">
    <div class="sl-words" aria-live="polite"></div><div class="sl-charts"></div><small></small>
  </div>`;
const KEYS = "Move with the arrow keys, or type a square's number. Enter picks up and drops.";
const TAP_FIRST = "A swipe scrolls the page. To drag with a finger, tap the square first.";
const SILENT = "Python has not answered. Wait if a cell is running, or else run this cell again.";
const PATIENCE = 4000; // milliseconds without an answer, after which SILENT is shown
const TICK = 350; // milliseconds between the steps of Play
const REST = 150; // milliseconds with no change, after which the notebook's still is redrawn

function paragraph(words) {
  return Object.assign(document.createElement("p"), { textContent: words });
}

async function render({ model: script, el }) {
  const model = await script.widget_manager.get_model(script.get("stage"));
  el.classList.add("sl-view");
  el.innerHTML = MARKUP;
  const [status, remove, picture, pad, bubble, words, charts, rules] =
    "[role=status] button .sl-picture .sl-pad .sl-bubble .sl-words .sl-charts small"
      .split(" ").map((selector) => el.querySelector(selector));
  const all = (selector) => [...pad.querySelectorAll(selector)];
  const box = (square) => pad.querySelector(`[data-square="${square}"]`);
  const gripOn = (square) => all(`[data-on="${square}"]`).at(-1)?.dataset;
  const under = (event, selector) =>
    document.elementsFromPoint(event.clientX, event.clientY)
      .find((found) => pad.contains(found) && found.matches(selector))?.dataset;

  let cursor; // the square that the pointer or the keyboard is on
  let hint; // words that say what can be done on that square
  let stale; // whether the reader has moved on since Python's last message
  let chosen; // the square where the selected jump starts
  let tapped; // the square that a finger has tapped, and so may now drag from
  let pressed; // where a pointer went down, which may become a click or a drag
  let held; // the grip that is being dragged, with its prices once Python has sent them
  let digits = ""; // the part of a square's number that has been typed so far
  let journey; // the animation of a piece, while it runs
  let timer; // the timer for the next step of Play, or for redrawing the still
  let rested; // the scene that the still was last drawn from
  let waiting; // the timer that runs while the kernel owes an answer
  let silent; // whether that timer has run out

  // Bring the pad's marks and the status line up to date. This is quick, and needs no kernel.
  function paint() {
    const note = model.get("note"), sheet = model.get("pad");
    const [figure, sentence] = held?.squares?.[cursor] ?? [];
    const line = pad.querySelector(`polyline[data-jump="${chosen}"]`);
    for (const marked of all(".sl-cursor, .sl-chosen")) marked.removeAttribute("class");
    box(cursor)?.classList.add("sl-cursor");
    line?.classList.add("sl-chosen");
    pad.classList.toggle("sl-holding", !!held);
    remove.hidden = !line || !!held || !sheet.removes;
    remove.textContent = `Remove ${line?.dataset.name}`;
    const ends = held && box(cursor) ? [held.anchor, cursor] : [];
    all("[data-band]")[0]?.setAttribute("points", ends.map((s) => box(s).dataset.middle).join(" "));

    bubble.hidden = !figure;
    if (figure) {
      const square = box(cursor).getBoundingClientRect(), board = pad.getBoundingClientRect();
      bubble.textContent = figure;
      bubble.style.left = `${square.left + square.width / 2 - board.left}px`;
      bubble.style.top = `${square.top - board.top}px`;
    }
    const holding = sentence ?? held?.words ??
      (cursor === undefined ? "Let go here to change nothing." : `Square ${cursor}.`);
    if (silent) say(SILENT, "sl-no");
    else if (held) say(holding, "sl-price");
    else if (note.words && !stale) say(note.words, note.refusal ? "sl-no" : "sl-yes");
    else if (hint) say(hint, "");
    else say(sheet.hint ?? "", sheet.hint ? "sl-hint" : "");
  }

  function say(textContent, className) {
    Object.assign(status, { textContent, className });
  }

  // Show the scene that Python has drawn.
  function show() {
    const scene = model.get("scene"), sheet = model.get("pad");
    journey = undefined;
    el.classList.toggle("sl-large", scene.large);
    picture.parentNode.hidden = !scene.board;
    picture.innerHTML = scene.board;
    pad.innerHTML = sheet.markup ?? "";
    if (sheet.markup) {
      Object.assign(pad, { tabIndex: 0, role: "application", ariaLabel: `The board. ${KEYS}` });
    }
    words.replaceChildren(...[scene.headline, ...scene.remarks].map(paragraph));
    charts.innerHTML = scene.charts.join("");
    rules.textContent = scene.rules;
    held = hint = undefined;
    paint();
    tick();
  }

  // Show a new scene, after moving a piece along its route if a turn has been taken.
  function arrive() {
    const { motion } = model.get("scene");
    clearTimeout(timer);
    if (!motion || matchMedia("(prefers-reduced-motion: reduce)").matches) return show();
    picture.innerHTML = motion.board;
    words.replaceChildren(paragraph(motion.headline));
    pad.innerHTML = model.get("pad").markup;
    pad.firstChild.insertAdjacentHTML("beforeend", `${motion.others}<g>${motion.piece}</g>`);
    const mine = journey = pad.firstChild.lastChild.animate(motion.frames, motion.duration);
    mine.onfinish = () => mine === journey && show();
  }

  // Once nothing is moving, ask for the next step of Play, or else for the still to be redrawn.
  function tick() {
    clearTimeout(timer);
    if (journey || pressed || held) return;
    if (!model.get("running")) {
      if (rested !== model.get("scene")) timer = setTimeout(rest, REST);
      return;
    }
    const wait = model.get("scene").motion ? 2 * TICK : TICK; // to allow time to read a turn
    timer = setTimeout(() => send({ action: "tick", count: model.get("note").count }), wait);
  }

  function rest() {
    rested = model.get("scene");
    send({ action: "rest" });
  }

  function send(message) {
    try {
      if (model.comm_live) model.send(message);
    } catch {
      giveUp(); // JupyterLab refuses to send to a kernel that has been shut down
    }
  }

  // Send a message that the kernel must answer.
  function ask(message) {
    waiting ??= setTimeout(giveUp, PATIENCE);
    send(message);
  }

  function answered() {
    waiting = clearTimeout(waiting);
    silent = false;
    paint();
  }

  function giveUp() {
    waiting = clearTimeout(waiting);
    silent = true;
    paint();
  }

  function grab(grip) {
    if (!grip && !(model.get("pad").draws && box(cursor))) return;
    held = { ...(grip ?? { grip: `new ${cursor}`, anchor: cursor, on: cursor }) };
    chosen = undefined;
    send({ action: "grab", grip: held.grip });
  }

  // End a drag, by dropping on a square. With no square, nothing changes.
  function letGo(square) {
    if (held && square !== undefined && square !== held.on) {
      ask({ action: "drop", grip: held.grip, square: +square });
    }
    if (held) picture.innerHTML = model.get("scene").board;
    held =
      pressed =
      tapped =
      hint =
        undefined;
    digits = "";
    paint();
    tick();
  }

  // Show a hint in place of Python's last message.
  function advise(words) {
    hint = words;
    stale = true;
    paint();
  }

  function removeJump(jump) {
    if (jump !== undefined && model.get("pad").removes) ask({ action: "remove", jump: +jump });
    chosen = undefined;
    digits = "";
  }

  pad.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    if (journey) show();
    cursor = under(event, "[data-square]")?.square;
    // A finger or a pen also scrolls, so it may drag only from the square that it has just tapped.
    const isMouse = event.pointerType === "mouse";
    const mayDrag = isMouse || (tapped !== undefined && tapped === cursor);
    letGo();
    // A new jump can begin on the square where another ends, so an end is held only by its ring.
    // Any other grip can be held anywhere on its square.
    const ring = under(event, "[data-grip] > *") && gripOn(cursor);
    const grip = ring || (gripOn(cursor)?.grip.startsWith("end") ? undefined : gripOn(cursor));
    const jump = grip?.jump ?? under(event, "[data-jump]")?.jump;
    pressed = { grip, jump, isMouse, mayDrag, x: event.clientX, y: event.clientY };
    clearTimeout(timer);
    pad.setPointerCapture(event.pointerId);
  };
  // This event follows `pointerdown`. Cancelling it keeps the page still while a finger drags.
  pad.addEventListener("touchstart", (event) => pressed?.mayDrag && event.preventDefault(), {
    passive: false,
  });
  pad.onpointermove = (event) => {
    if (!event.isPrimary) return;
    const far = pressed && Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > 5;
    if (far && !held && pressed.mayDrag) grab(pressed.grip);
    if (pressed ? !held : event.pointerType !== "mouse") return;
    cursor = under(event, "[data-square]")?.square;
    hint = under(event, "[data-grip] > *") && gripOn(cursor)?.hint;
    paint();
  };
  pad.onpointerup = (event) => {
    if (!event.isPrimary || !pressed) return;
    const isTap = !held && !pressed.isMouse && cursor !== undefined;
    if (!held) chosen = pressed.jump;
    pad.focus({ preventScroll: true });
    letGo(cursor);
    if (isTap) {
      tapped = cursor;
      advise(`Square ${cursor}. ${gripOn(cursor)?.hint ?? "Now drag from it."}`);
    }
  };
  // The browser cancels a touch when it takes it over, to scroll the page.
  pad.onpointercancel = () => {
    cursor = undefined;
    letGo();
    advise(TAP_FIRST);
  };
  // JupyterLab can take the focus as it makes this cell the active one. That must not end a drag.
  pad.onblur = () => pressed || letGo();
  pad.onpointerleave = (event) => {
    if (!held && event.pointerType === "mouse") cursor = hint = undefined;
    paint();
  };
  pad.onfocus = () => {
    if (!pad.matches(":focus-visible") || pressed) return;
    cursor ??= all("[data-square]")[0].dataset.square;
    hint = `Square ${cursor}. ${KEYS}`;
    paint();
  };
  pad.onkeydown = (event) => {
    if (
      event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter")
    ) {
      return;
    }
    const key = event.key.toLowerCase(), from = box(cursor) ?? all("[data-square]")[0];
    if (key.startsWith("arrow") || /^\d$/.test(key)) {
      // However slowly it is typed, a digit adds to the number so far, if there is such a square.
      digits = box(digits + key) ? digits + key : key;
      cursor = (box(digits) ?? box(from.dataset[key.slice(5)]) ?? from).dataset.square;
      chosen = held ? undefined : gripOn(cursor)?.jump;
      advise(`Square ${cursor}. ${gripOn(cursor)?.keys ?? KEYS}`);
    } else if (key === "enter" || key === " " || (key === "n" && !held)) {
      digits = "";
      held ? letGo(cursor) : grab(key === "n" ? undefined : gripOn(cursor));
    } else if (key === "escape") {
      chosen = undefined;
      letGo();
    } else if (key === "delete" || key === "backspace") removeJump(chosen);
    else return;
    event.preventDefault();
    paint();
  };
  remove.onclick = () => {
    removeJump(chosen);
    pad.focus({ preventScroll: true });
  };

  // JupyterLab takes a key pressed on any control as a command, unless the control has this attribute.
  function guard(event) {
    const panel = el.closest(".sl-panel");
    if (!panel?.contains(event.target)) return;
    const key = event.key.toLowerCase(), command = event.ctrlKey || event.metaKey;
    const writing = event.target.matches("input, textarea, [contenteditable=true]");
    const undoing = command && (key === "z" || key === "y");
    const jupyters = (command && !undoing) || (event.shiftKey && key === "enter");
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !jupyters);
    if (undoing && !writing) {
      event.preventDefault();
      send({ action: "step", way: key === "y" || event.shiftKey ? 1 : -1 });
    } else if (key.startsWith("page") && panel.closest(".jp-Deck")) {
      // A clicker sends PageUp and PageDown. They must turn the slide, and not move a control.
      event.preventDefault();
      event.stopPropagation();
      document.body.dispatchEvent(new KeyboardEvent("keydown", event));
    }
  }

  // Sliders, menus and buttons send their own messages, and say nothing if no answer comes.
  function ping({ target }) {
    const isControl = el.closest(".sl-panel")?.contains(target) && !el.contains(target);
    if (isControl && !waiting) ask({ action: "ping" });
  }

  // A tap counts only for the very next touch, so that a later scroll can never become a drag.
  function forgetTap({ target }) {
    if (tapped === undefined || el.contains(target)) return;
    cursor = undefined;
    letGo();
  }

  // ipywidgets gives a slider no name for a screen reader. The controls are drawn in any order,
  // so this runs when this view is first laid out, and again whenever the panel gains an element.
  function nameSliders() {
    const panel = el.closest(".sl-panel");
    if (!panel) return;
    additions.observe(panel, { childList: true, subtree: true });
    for (const handle of panel.querySelectorAll("[role=slider]:not([aria-label])")) {
      const label = handle.closest(".widget-slider").querySelector(".widget-label").textContent;
      if (label) handle.setAttribute("aria-label", label);
    }
  }

  const additions = new MutationObserver(nameSliders), layouts = new ResizeObserver(nameSliders);
  const pageListeners = [
    ["keydown", guard],
    ["keydown", ping],
    ["pointerdown", ping],
    ["pointerdown", forgetTap],
  ];
  const listeners = {
    "change:scene": arrive,
    "change:running": tick,
    "change:note": () => {
      stale = false;
      answered();
      tick();
    },
    "msg:custom": (prices) => {
      answered();
      if (!held || prices.grip !== held.grip) return;
      Object.assign(held, prices);
      if (prices.board) picture.innerHTML = prices.board;
      paint();
    },
  };
  for (const entry of Object.entries(listeners)) model.on(...entry);
  for (const entry of pageListeners) addEventListener(...entry, true);
  layouts.observe(words);
  show();
  // Only now that the board is drawn is the still hidden. It returns if this view is removed.
  const still = `[data-still="${script.get("still")}"]`;
  el.append(Object.assign(document.createElement("style"), {
    textContent: `${still}, .jp-OutputArea-child:has(${still}) { display: none }`,
  }));
  return () => {
    for (const entry of Object.entries(listeners)) model.off(...entry);
    for (const entry of pageListeners) removeEventListener(...entry, true);
    clearTimeout(timer);
    clearTimeout(waiting);
    additions.disconnect();
    layouts.disconnect();
  };
}

export default { render };
