// Draws a moment of the recording on the canvas. Colours are Okabe and Ito's, and each meaning also has its own shape.

/* global Sight */
/* exported Painter, format, mark, prepare */

/** @typedef {(c: CanvasRenderingContext2D, x: number, y: number, r: number) => void} Outline */

/** @type {Record<string, Outline>} */
const outlines = {
  circle: (c, x, y, r) => c.arc(x, y, r, 0, 2 * Math.PI),
  square: (c, x, y, r) => c.rect(x - r, y - r, 2 * r, 2 * r),
  triangle: (c, x, y, r) => { c.moveTo(x - r, y - 1.25 * r); c.lineTo(x + 1.4 * r, y); c.lineTo(x - r, y + 1.25 * r); c.closePath(); },
  diamond: (c, x, y, r) => { c.moveTo(x - 1.4 * r, y); c.lineTo(x, y - 1.4 * r); c.lineTo(x + 1.4 * r, y); c.lineTo(x, y + 1.4 * r); c.closePath(); },
  cross: (c, x, y, r) => { c.moveTo(x - r, y - r); c.lineTo(x + r, y + r); c.moveTo(x + r, y - r); c.lineTo(x - r, y + r); },
};

/** @type {Record<string, {outline: string, fill?: string, stroke?: string, width?: number}>} */
const looks = {
  sender: { outline: "triangle", fill: "#0072b2" },
  receiver: { outline: "square", fill: "#009e73" },
  "sender and receiver": { outline: "diamond", fill: "#0072b2", stroke: "#009e73", width: 2 },
  mule: { outline: "circle", fill: "#4a5565" },
  node: { outline: "circle", fill: "#4a5565" },
  unreached: { outline: "circle", fill: "#9aa4b2" },
  receiving: { outline: "diamond", fill: "#e69f00" },
  carrying: { outline: "square", fill: "#d55e00" },
  expired: { outline: "cross", stroke: "#0072b2", width: 1.2 },
  obstacle: { outline: "square", fill: "#c3cad4" },
  queue: { outline: "circle", fill: "#56b4e955" },
  packet: { outline: "circle", fill: "#e69f00", stroke: "#7a5200", width: 0.6 },
  "routing packet": { outline: "diamond", fill: "#cc79a7" },
  broadcast: { outline: "circle", stroke: "#cc79a7", width: 1.2 },
  drop: { outline: "cross", stroke: "#d55e00", width: 2.2 },
};

const ink = "#1b2430";
const mostLinks = 20000;

/**
 * @param {CanvasRenderingContext2D} c
 * @param {string} name
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
function mark(c, name, x, y, r) {
  const { outline, fill, stroke, width } = looks[name];
  c.beginPath();
  outlines[outline](c, x, y, r);
  if (fill) { c.fillStyle = fill; c.fill(); }
  if (stroke) { c.strokeStyle = stroke; c.lineWidth = width ?? 1; c.stroke(); }
}

/**
 * Gives a canvas a size in CSS pixels, sharp on any screen, and returns its cleared context.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function prepare(canvas, width, height) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const c = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  c.scale(devicePixelRatio, devicePixelRatio);
  return c;
}

/** @param {number} value */
function format(value) {
  return isNaN(value) ? "–" : value.toLocaleString("en", Math.abs(value) < 100 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 0 });
}

class Painter {
  /**
   * Fits the field to the canvas's present width.
   * @param {HTMLCanvasElement} canvas
   * @param {Recording} recording
   */
  constructor(canvas, recording) {
    const [left, bottom, right, top] = recording.data.bounds;
    const margin = { left: 34 + 7 * Math.max(format(top).length, format(bottom).length), right: 26, top: 22, bottom: 50 };
    this.recording = recording;
    this.width = canvas.clientWidth;
    const room = Math.max(this.width - margin.left - margin.right, 50);
    this.scale = Math.min(room / (right - left), Math.max(0.72 * innerHeight - margin.bottom, 240) / (top - bottom));
    this.box = { x: margin.left + (room - this.scale * (right - left)) / 2, y: margin.top, w: this.scale * (right - left), h: this.scale * (top - bottom) };
    this.height = this.box.h + margin.top + margin.bottom;
    this.radius = Math.min(Math.max(Math.sqrt((this.box.w * this.box.h) / recording.routers) / 8, 1.4), 5.5);
    this.c = prepare(canvas, this.width, this.height);
    this.c.font = `11px ${getComputedStyle(canvas).fontFamily}`;
  }

  /** @param {number} x */
  x(x) { return this.box.x + (x - this.recording.data.bounds[0]) * this.scale; }

  /** @param {number} y */
  y(y) {
    const { bounds, cells } = this.recording.data;
    return this.box.y + (cells ? y - bounds[1] : bounds[3] - y) * this.scale;
  }

  /**
   * @param {Moment} now
   * @param {{links: boolean, flow: number, route: Stop[], rate: number}} view rate is the time that passes in a second of play
   */
  paint(now, view) {
    this.c.clearRect(0, 0, this.width, this.height);
    this.axes();
    this.roads();
    this.regions(false);
    if (view.links) this.links(now);
    this.queues(now);
    this.route(view.route);
    this.routers(now);
    this.flights(now, view.flow, view.rate);
    this.regions(true);
    const all = this.radius < 4.5 ? [] : this.recording.data.ids.flatMap((id, i) => (now.roles[i] && this.recording.router(id, now)) || []);
    this.labels([...view.route, ...all]);
  }

  axes() {
    const { c, box } = this;
    const { bounds: [left, bottom, right, top], cells } = this.recording.data;
    const pad = 9;
    const power = 10 ** Math.floor(Math.log10(70 / this.scale));
    const step = Math.max(([1, 2, 5].find((n) => n * power >= 70 / this.scale) ?? 10) * power, cells ? 1 : 0);
    c.fillStyle = "#fafbfd";
    c.fillRect(box.x - pad, box.y - pad, box.w + 2 * pad, box.h + 2 * pad);
    c.fillStyle = "#566171";
    c.strokeStyle = "#aab3c0";
    c.lineWidth = 1;
    c.beginPath();
    c.rect(box.x - pad, box.y - pad, box.w + 2 * pad, box.h + 2 * pad);
    c.textBaseline = "middle";
    c.textAlign = "right";
    for (let y = Math.ceil(bottom / step) * step; y <= top; y += step) {
      c.fillText(format(y + 0), box.x - pad - 7, this.y(y));
      c.rect(box.x - pad - 4, this.y(y), 4, 0);
    }
    c.textAlign = "center";
    for (let x = Math.ceil(left / step) * step; x <= right; x += step) {
      c.fillText(format(x + 0), this.x(x), box.y + box.h + pad + 13);
      c.rect(this.x(x), box.y + box.h + pad, 0, 4);
    }
    c.stroke();
    const unit = cells ? "cells" : "m";
    c.fillText(`x (${unit})`, box.x + box.w / 2, box.y + box.h + pad + 30);
    c.save();
    c.translate(box.x - 27 - 7 * format(top).length, box.y + box.h / 2);
    c.rotate(-Math.PI / 2);
    c.fillText(`y (${unit})`, 0, 0);
    c.restore();
  }

  roads() {
    const { c } = this;
    c.beginPath();
    for (const road of this.recording.data.roads ?? []) {
      c.moveTo(this.x(road[0]), this.y(road[1]));
      for (let i = 2; i < road.length; i += 2) c.lineTo(this.x(road[i]), this.y(road[i + 1]));
    }
    c.strokeStyle = "#e3d9c3";
    c.lineWidth = 2.5;
    c.stroke();
  }

  /** @param {boolean} named query areas, or else obstacles */
  regions(named) {
    const { c } = this;
    for (const { name, box } of this.recording.data.regions?.filter((r) => Boolean(r.name) === named) ?? []) {
      const [x, y, w, h] = [this.x(box[0]), this.y(box[3]), (box[2] - box[0]) * this.scale, (box[3] - box[1]) * this.scale];
      c.fillStyle = named ? "#ffffffdd" : looks.obstacle.fill ?? ink;
      if (!named) {
        c.fillRect(x, y, Math.max(w, 1), Math.max(h, 1));
        continue;
      }
      c.fillRect(x, y, c.measureText(name).width + 8, 16);
      c.strokeStyle = c.fillStyle = ink;
      c.lineWidth = 1;
      c.setLineDash([5, 3]);
      c.strokeRect(x, y, w, h);
      c.setLineDash([]);
      c.textAlign = "left";
      c.fillText(name, x + 4, y + 9);
    }
  }

  /** @param {Moment} now */
  links(now) {
    const { c } = this;
    const pairs = this.recording.links(now, mostLinks);
    c.beginPath();
    for (let i = 0; i < pairs.length; i += 2) {
      if (!now.roles[pairs[i]]) continue;
      c.moveTo(this.x(now.places[2 * pairs[i]]), this.y(now.places[2 * pairs[i] + 1]));
      c.lineTo(this.x(now.places[2 * pairs[i + 1]]), this.y(now.places[2 * pairs[i + 1] + 1]));
    }
    c.strokeStyle = "#d5dbe4";
    c.lineWidth = 1;
    c.stroke();
    if (pairs.length >= 2 * mostLinks) {
      c.fillStyle = ink;
      c.fillText(`Only the first ${format(mostLinks)} links are drawn`, this.box.x + this.box.w / 2, 5);
    }
  }

  /** @param {Moment} now */
  queues({ places, queues }) {
    // A halo's area is its queue. A short longest queue does not get the largest halo.
    const perPacket = (24 * this.radius ** 2) / Math.max(this.recording.longestQueue, 8);
    for (let i = 0; i < this.recording.routers; i++) {
      if (queues[i]) mark(this.c, "queue", this.x(places[2 * i]), this.y(places[2 * i + 1]), Math.sqrt((this.radius + 1.5) ** 2 + perPacket * queues[i]));
    }
  }

  /** @param {Stop[]} stops */
  route(stops) {
    const { c } = this;
    c.beginPath();
    for (const { x, y } of stops) c.lineTo(this.x(x), this.y(y));
    c.strokeStyle = ink;
    c.lineWidth = 2.2;
    c.lineJoin = "round";
    c.stroke();
  }

  /** @param {Moment} now */
  routers({ places, roles }) {
    for (let i = 0; i < this.recording.routers; i++) {
      if (roles[i]) mark(this.c, this.recording.data.kinds[roles[i]], this.x(places[2 * i]), this.y(places[2 * i + 1]), this.radius);
    }
  }

  /**
   * Writes each router's ID beside it, on whichever side is free. With neither, pointing at the router shows it.
   * @param {Stop[]} stops
   */
  labels(stops) {
    const { c, box, radius } = this;
    const taken = stops.map(({ x, y }) => ({ x: this.x(x), y: this.y(y), half: radius }));
    c.textAlign = "center";
    c.strokeStyle = "#fafbfdcc";
    c.fillStyle = ink;
    c.lineWidth = 3;
    for (const { id, x, y } of new Map(stops.map((stop) => [stop.id, stop])).values()) {
      const half = c.measureText(String(id)).width / 2;
      const place = [1, -1].map((side) => ({ x: this.x(x) + side * (radius + 4 + half), y: this.y(y), half })).find((p) =>
        p.x > box.x && p.x < box.x + box.w && !taken.some((t) => Math.abs(t.x - p.x) < t.half + half + 2 && Math.abs(t.y - p.y) < 9));
      if (!place) continue;
      taken.push(place);
      c.strokeText(String(id), place.x, place.y);
      c.fillText(String(id), place.x, place.y);
    }
  }

  /**
   * A hop that would be over too soon to see is drawn more slowly.
   * @param {Moment} now
   * @param {number} flow
   * @param {number} rate
   */
  flights(now, flow, rate) {
    const { c, recording } = this;
    const size = Math.max(0.62 * this.radius, 2);
    recording.flightsAt(now.time, (sight) => rate * (sight === Sight.drop ? 0.8 : 0.2), (i, share) => {
      const from = recording.stop(i, 0, now);
      const to = recording.stop(i, 1, now);
      const x = this.x(from.x + share * (to.x - from.x));
      const y = this.y(from.y + share * (to.y - from.y));
      const sight = recording.sights[i];
      c.globalAlpha = (flow < 0 || recording.packets[4 * i] === flow ? 1 : 0.3) * (sight >= Sight.broadcast ? 1 - share * share : 1);
      if (sight === Sight.data) mark(c, "packet", x, y, size);
      else if (sight === Sight.control) mark(c, "routing packet", x, y, 0.8 * size);
      else if (sight === Sight.broadcast) mark(c, "broadcast", x, y, this.radius * (1.3 + 2.5 * share));
      else mark(c, "drop", x, y, 2.2 * size);
    });
    c.globalAlpha = 1;
  }

  /**
   * Returns the index of the router at a point of the canvas, or -1.
   * @param {Moment} now
   * @param {number} x
   * @param {number} y
   */
  routerAt({ places, roles }, x, y) {
    let nearest = -1;
    for (let i = 0, least = this.radius + 6; i < this.recording.routers; i++) {
      const distance = Math.hypot(this.x(places[2 * i]) - x, this.y(places[2 * i + 1]) - y);
      if (roles[i] && distance < least) [nearest, least] = [i, distance];
    }
    return nearest;
  }
}
