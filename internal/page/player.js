// Joins the replay's controls to its recording and its painter.

/* global Painter, Recording, format, mark, prepare */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {HTMLElement} parent
 * @param {K} tag
 */
function child(parent, tag, text = "") {
  const made = parent.appendChild(document.createElement(tag));
  made.textContent = text;
  return made;
}

class Player {
  canvas = element("field", HTMLCanvasElement);
  button = element("play", HTMLButtonElement);
  scrubber = element("scrubber", HTMLInputElement);
  speed = element("speed", HTMLSelectElement);
  links = element("links", HTMLInputElement);
  flows = /** @type {HTMLSelectElement | null} */ (document.getElementById("flow"));
  /** The pending animation frame, or 0 when paused. */
  playing = 0;

  /** @param {Recording} recording */
  constructor(recording) {
    const { data, end } = recording;
    this.recording = recording;
    const [left, bottom, right, top] = data.bounds;
    this.canvas.closest(".stage")?.classList.toggle("flat", right - left > 1.8 * (top - bottom));
    this.painter = new Painter(this.canvas, recording);
    this.now = recording.at(0);
    // A run plays for a minute, or less if it is so short that it would crawl.
    this.pace = Math.min(Math.max(end / 60, data.cells ? 20 : 1), end / 6) || 1;
    this.readings = data.gauges.map((name) => {
      child(element("gauges", HTMLElement), "dt", name);
      return child(element("gauges", HTMLElement), "dd");
    });
    for (const factor of [0.01, 0.1, 0.25, 0.5, 1, 2, 4, 16]) this.speed.add(new Option(`${factor}×`, String(factor), false, factor === 1));
    this.scrubber.max = String(end);
    element("links-name", HTMLElement).textContent = data.range ? "Links within range" : "Links that routes use";
    this.links.checked = recording.links(this.now, 2000).length < (data.range ? 4000 : 400);
    this.legend();
    this.listen();
    this.seek(Number(new URLSearchParams(location.hash.slice(1)).get("t")) || 0);
  }

  legend() {
    const { data, sights, longestQueue } = this.recording;
    const names = Object.values(data.kinds);
    if (longestQueue) names.push("queue");
    if (data.regions?.some(({ name }) => !name)) names.push("obstacle");
    names.push(...["packet", "routing packet", "broadcast", "drop"].filter((_, sight) => sights.includes(sight)));
    for (const name of names) {
      const item = child(element("legend", HTMLElement), "li");
      mark(prepare(child(item, "canvas"), 22, 22), name, 11, 11, name === "queue" ? 10 : name.endsWith("packet") ? 3.5 : 5.5);
      item.append(name === "queue" ? `queue, by area (up to ${this.queue(longestQueue)})` : name);
    }
  }

  /** @param {number} length */
  queue(length) { return format(length) + (length === 65535 ? " or more" : ""); }

  listen() {
    this.button.addEventListener("click", () => this.toggle());
    // The input rounds its value, so its end is not quite the run's.
    this.scrubber.addEventListener("input", () => this.seek(this.scrubber.valueAsNumber * (1 + 1e-12)));
    for (const control of [this.speed, this.links, this.flows]) control?.addEventListener("change", () => this.draw());
    this.canvas.addEventListener("keydown", (event) => this.press(event));
    this.canvas.addEventListener("pointermove", (event) => this.point(event.offsetX, event.offsetY));
    this.canvas.addEventListener("pointerleave", () => this.point(NaN, NaN));
    addEventListener("resize", () => {
      this.painter = new Painter(this.canvas, this.recording);
      this.draw();
    });
    for (const button of document.querySelectorAll("button[data-flow]")) {
      button.addEventListener("click", () => {
        if (this.flows) this.flows.value = button.getAttribute("data-flow") ?? "";
        this.draw();
        this.canvas.focus({ preventScroll: true });
        element("replay", HTMLElement).scrollIntoView();
      });
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { time } = this.now;
    const step = this.rate() / 20;
    const to = { ArrowLeft: time - step, ArrowRight: time + step, Home: 0, End: Infinity }[event.key];
    if (event.key === " ") this.toggle();
    else if (to !== undefined) this.seek(to);
    else return;
    event.preventDefault();
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  point(x, y) {
    const tip = element("tip", HTMLElement);
    const i = this.painter.routerAt(this.now, x, y);
    tip.hidden = i < 0;
    if (i < 0) return;
    const { data, longestQueue } = this.recording;
    const { places, roles, queues } = this.now;
    const place = [places[2 * i], places[2 * i + 1]].map((v) => format(data.cells ? Math.round(v) + 0 : v)).join("; ");
    tip.textContent = `${data.ids[i]}: ${data.kinds[roles[i]]} at (${place})${longestQueue ? `, ${this.queue(queues[i])} waiting` : ""}`;
    tip.style.left = `${Math.max(Math.min(x + 12, this.painter.width - tip.offsetWidth), 0)}px`;
    tip.style.top = `${y + 14}px`;
  }

  rate() { return this.pace * Number(this.speed.value); }

  toggle() {
    if (this.playing) {
      cancelAnimationFrame(this.playing);
      this.playing = 0;
    } else {
      if (this.now.time >= this.recording.end) this.seek(0);
      this.playFrom(performance.now());
    }
    this.button.textContent = this.playing ? "Pause" : "Play";
  }

  /** @param {number} last */
  playFrom(last) {
    this.playing = requestAnimationFrame((clock) => {
      // A tab that was hidden goes on from where it was.
      this.seek(this.now.time + (Math.min(Math.max(clock - last, 0), 250) / 1000) * this.rate());
      if (this.now.time < this.recording.end) this.playFrom(clock);
      else this.toggle();
    });
  }

  /** @param {number} time */
  seek(time) {
    const { recording } = this;
    const { timeUnit, cells } = recording.data;
    this.now = recording.at(Math.min(Math.max(time, 0), recording.end));
    const digits = cells ? 0 : Math.min(Math.max(3 - Math.floor(Math.log10(recording.end || 1)), 0), 9);
    const [shown, end] = [this.now.time, recording.end].map((t) => t.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits }));
    this.scrubber.value = String(this.now.time);
    this.scrubber.ariaValueText = element("clock", HTMLElement).textContent = `${shown} of ${end} ${timeUnit}`;
    this.readings.forEach((dd, i) => { dd.textContent = format(recording.readings[this.readings.length * this.now.frame + i]); });
    this.draw();
  }

  draw() {
    const flow = Number(this.flows?.value ?? -1);
    const { stops, since } = flow < 0 ? { stops: [], since: undefined } : this.recording.route(flow, this.now);
    this.painter.paint(this.now, { links: this.links.checked, flow, route: stops, rate: this.rate() });
    if (this.flows) element("route", HTMLElement).textContent = flow < 0 ? "" : this.describe(flow, stops, since);
  }

  /**
   * @param {number} flow
   * @param {Stop[]} stops
   * @param {number | undefined} since
   */
  describe(flow, stops, since) {
    const { flows, timeUnit } = this.recording.data;
    if (!stops.length) return "No recorded packet of this flow made a hop.";
    const short = stops[stops.length - 1].id === flows[flow].to ? "" : " and no further";
    return stops.map(({ id }) => id).join(" → ") + short + (since === undefined ? "" : `, for the packet sent at ${format(since)} ${timeUnit}`);
  }
}

Object.assign(window, { player: new Player(new Recording(JSON.parse(element("recording", HTMLScriptElement).text))) });
