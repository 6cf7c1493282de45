// Joins the replay's controls and its address to its recording, its painter and its panel.

/* global Gestures, Journeys, Painter, Panel, Recording, FieldView, element, onPrint, showTip */

/** Browsers refuse to change the address more often than every so many milliseconds. */
const addressPeriod = 350;

class Player {
  canvas = element("field", HTMLCanvasElement);
  button = element("play", HTMLButtonElement);
  scrubber = element("scrubber", HTMLInputElement);
  speed = element("speed", HTMLSelectElement);
  links = element("links", HTMLInputElement);
  drops = element("drops", HTMLInputElement);
  /** The choices that the address holds, beside the time. */
  chosen = { flow: element("flow", HTMLSelectElement), packet: element("packet", HTMLSelectElement), router: element("router", HTMLSelectElement) };
  /** @type {Journeys | undefined} those of the chosen flow */
  journeys;
  /** The pending animation frame, or 0 when paused. */
  playing = 0;
  /** How many frames in it is. Frames may be closer where more happens, so play and the scrubber go by them. */
  position = 0;
  /** The pending change of the address, or 0. */
  remembering = 0;
  printing = false;
  showsCopies = false;

  /** @param {Recording} recording */
  constructor(recording) {
    const { data, end } = recording;
    this.recording = recording;
    this.now = recording.at(0);
    // A run plays for a minute, or less if it is so short that it would crawl.
    this.framesPerSecond = recording.lastFrame / Math.max(Math.min(end / (data.cells ? 20 : 1), 60), 6);
    const [left, bottom, right, top] = data.bounds;
    this.canvas.closest(".stage")?.classList.toggle("flat", right - left > 1.8 * (top - bottom));
    this.panel = new Panel(recording);
    this.view = new FieldView(data);
    this.painter = this.fit();
    this.gestures = new Gestures(this.canvas, this.view, () => this.draw(), (x, y) => this.tap(x, y));
    this.fillControls();
    this.listen();
    this.recall(location.hash.slice(1));
  }

  fillControls() {
    const { recording, chosen } = this;
    const { flows, ids, range, placeless } = recording.data;
    for (const factor of [0.01, 0.1, 0.25, 0.5, 1, 2, 4, 16]) this.speed.add(new Option(`${factor}×`, String(factor), false, factor === 1));
    chosen.flow.append(...flows.map(({ name }, i) => new Option(name, String(i + 1))));
    chosen.router.append(...ids.map((id) => new Option(recording.name(id), String(id))));
    this.scrubber.max = String(recording.lastFrame);
    element("links-name", HTMLElement).textContent = placeless ? "Contacts" : `Links ${range ? "within range" : "that routes use"}`;
    this.drops.checked = recording.drops.length < 1500; // more would hide the routers
    this.links.checked = placeless || recording.links(this.now, 2000).length < (range ? 4000 : 400);
  }

  listen() {
    const redraw = () => {
      this.painter = this.fit();
      this.draw();
    };
    this.button.addEventListener("click", () => this.toggle());
    this.scrubber.addEventListener("input", () => this.moveTo(this.scrubber.valueAsNumber));
    this.chosen.flow.addEventListener("change", () => {
      this.listPackets();
      this.waitForPacket();
    });
    this.chosen.packet.addEventListener("change", () => {
      const journey = this.journeys?.byNumber.get(this.packet());
      if (journey) this.seek(this.recording.readingFrom(journey.made));
    });
    this.chosen.router.addEventListener("change", () => this.bringIntoView());
    element("controls", HTMLFormElement).addEventListener("change", () => {
      this.draw();
      this.remember();
    });
    this.canvas.addEventListener("keydown", (event) => this.press(event));
    for (const [id, factor] of Object.entries({ "zoom-in": 2, "zoom-out": 0.5, "zoom-fit": 0 })) {
      element(id, HTMLElement).addEventListener("click", () => {
        this.view.zoomBy(factor);
        this.bringIntoView();
        this.draw();
      });
    }
    addEventListener("resize", redraw);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
    onPrint((printing) => {
      this.printing = printing;
      redraw();
    });
    addEventListener("hashchange", () => this.recall(location.hash.slice(1)));
    document.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.show) this.reveal(target.dataset.show);
    });
  }

  /** Returns a painter for the canvas as it is now. */
  fit() {
    this.view.fit(this.printing ? 640 : this.canvas.clientWidth);
    this.panel.legend(this.printing, this.showsCopies);
    return new Painter(this.canvas, this.recording, this.view, this.printing);
  }

  /** Returns the time and the choices, as an address has them. */
  address() {
    const parts = new URLSearchParams({ t: String(this.now.time) });
    for (const [name, { value }] of Object.entries(this.chosen)) {
      if (value) parts.set(name, value);
    }
    return parts;
  }

  remember() {
    clearTimeout(this.remembering);
    this.remembering = 0;
    history.replaceState(null, "", `#${this.address()}`);
  }

  /**
   * Goes to the moment and the choices of an address. What it lacks or has wrong goes back to the start.
   * @param {string} address
   */
  recall(address) {
    const parts = new URLSearchParams(address);
    for (const [name, select] of Object.entries(this.chosen)) {
      select.value = parts.get(name) ?? "";
      if (select.selectedIndex < 0) select.value = "";
      if (name === "flow") this.listPackets();
    }
    if (this.playing) this.toggle();
    this.seek(Number(parts.get("t")) || 0);
    this.bringIntoView();
    this.draw();
  }

  /**
   * Shows what a row of a table is about.
   * @param {string} address the parts of the address to change
   */
  reveal(address) {
    const parts = this.address();
    new URLSearchParams(address).forEach((value, name) => parts.set(name, value));
    this.recall(String(parts));
    if (address.startsWith("flow=")) this.waitForPacket();
    this.draw();
    this.remember();
    this.canvas.focus({ preventScroll: true });
    element("replay", HTMLElement).scrollIntoView();
  }

  listPackets() {
    const { flow, packet } = this.chosen;
    const journeys = flow.value ? new Journeys(this.recording, Number(flow.value) - 1) : undefined;
    const options = journeys?.all.map(({ made, number }) => new Option(`made at ${journeys.time(made)}`, String(number))) ?? [];
    packet.replaceChildren(new Option("the latest", ""), ...options);
    packet.parentElement?.toggleAttribute("hidden", options.length < 2);
    this.journeys = journeys;
  }

  /** Goes on to when the chosen flow has a carried packet to show. */
  waitForPacket() {
    const first = this.journeys?.all[0];
    if (first && this.recording.data.carries && first.made > this.now.time) this.seek(this.recording.readingFrom(first.made));
  }

  /** Returns the number of the chosen packet, or -1. */
  packet() { return Number(this.chosen.packet.value || -1); }

  /** Returns the index of the chosen router, or -1. */
  picked() { return this.chosen.router.selectedIndex - 1; }

  /**
   * Returns where a router is on the canvas.
   * @param {number} i
   */
  pointOf(i) { return { x: this.view.x(this.now.places[2 * i]), y: this.view.y(this.now.places[2 * i + 1]) }; }

  bringIntoView() {
    const { view } = this;
    const { x, y } = this.pointOf(this.picked());
    if (this.picked() >= 0 && !view.holds(x, y)) view.pan(view.x(view.centre.x) - x, view.y(view.centre.y) - y);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  tap(x, y) {
    this.chosen.router.selectedIndex = 1 + this.painter.routerAt(this.now, { x, y }, 18);
    this.draw();
    this.remember();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { view, position } = this;
    const step = this.pace() / 20;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.toggle(),
      ArrowLeft: () => (event.shiftKey ? view.pan(40, 0) : this.moveTo(position - step)),
      ArrowRight: () => (event.shiftKey ? view.pan(-40, 0) : this.moveTo(position + step)),
      ArrowUp: event.shiftKey ? () => view.pan(0, 40) : undefined,
      ArrowDown: event.shiftKey ? () => view.pan(0, -40) : undefined,
      Home: () => this.moveTo(0),
      End: () => this.moveTo(Infinity),
      "+": () => view.zoomBy(2),
      "=": () => view.zoomBy(2),
      "-": () => view.zoomBy(0.5),
      0: () => view.zoomBy(0),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
    this.draw();
  }

  /** Returns the frames that pass in a second of play. */
  pace() { return this.framesPerSecond * Number(this.speed.value); }

  toggle() {
    if (this.playing) {
      cancelAnimationFrame(this.playing);
      this.playing = 0;
    } else {
      if (this.now.time >= this.recording.end) this.moveTo(0);
      this.playFrom(performance.now());
    }
    this.button.textContent = this.playing ? "Pause" : "Play";
    this.remembering ||= setTimeout(() => this.remember());
  }

  /** @param {number} last */
  playFrom(last) {
    this.playing = requestAnimationFrame((clock) => {
      // A tab that was hidden goes on from where it was.
      this.moveTo(this.position + (Math.min(Math.max(clock - last, 0), 250) / 1000) * this.pace());
      if (this.now.time < this.recording.end) this.playFrom(clock);
      else this.toggle();
    });
  }

  /** @param {number} position */
  moveTo(position) {
    this.seek(this.recording.timeOf(position));
    this.position = Math.min(Math.max(position, 0), this.recording.lastFrame); // which the time's rounding must not hold back
    this.draw();
    this.remembering ||= setTimeout(() => this.remember(), addressPeriod);
  }

  /** @param {number} time */
  seek(time) {
    this.now = this.recording.at(Math.min(Math.max(time, 0), this.recording.end));
    this.position = this.recording.positionOf(this.now.time);
    this.scrubber.value = String(this.position);
    this.scrubber.ariaValueText = this.panel.show(this.now.time);
  }

  draw() {
    if (this.painter.height !== this.view.size.height) this.painter = this.fit();
    const { now, recording, view, painter, gestures: { hover } } = this;
    const trail = this.journeys?.trail(now, this.packet());
    const rate = (this.pace() * recording.end) / recording.lastFrame;
    painter.paint(now, { links: this.links.checked, drops: this.drops.checked, flow: this.journeys?.index ?? -1, trail, picked: this.picked(), rate });
    element("route", HTMLElement).textContent = trail?.text ?? "";
    this.canvas.classList.toggle("zoomed", view.zoom > 1);
    if (trail?.reached.length && !this.showsCopies) {
      this.showsCopies = true;
      this.panel.legend(this.printing, true);
    }
    const tip = element("tip", HTMLElement);
    const hovered = hover ? painter.routerAt(now, hover, 6) : -1;
    const described = hovered < 0 ? this.picked() : hovered;
    tip.hidden = true;
    tip.textContent = "";
    if (described < 0) return;
    const { x, y } = now.roles[described] ? this.pointOf(described) : view.box;
    const shrink = this.printing ? 0 : 1; // on paper the canvas has another size, so the tip goes in its corner
    if (view.holds(x, y)) showTip(tip, this.panel.describe(described, now), shrink * x, shrink * y);
  }
}

Object.assign(window, { player: new Player(new Recording(JSON.parse(element("recording", HTMLScriptElement).text))) });
