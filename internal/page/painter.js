// Draws a moment of the recording on the canvas.

/* global Pen, Sight, format, formatTime */
/* exported Painter */

/**
 * rate is the time that passes in a second of play, and picked the index of a router, or -1.
 * @typedef {{links: boolean, drops: boolean, flow: number, trail?: Trail, picked: number, rate: number}} Choices
 */

const mostLinks = 20000;
const mostLabels = 150;

/** The room round the box for the routers on its edge. */
const pad = 9;

class Painter {
  /** That of a router. */
  radius = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Recording} recording
   * @param {FieldView} view
   * @param {boolean} printing
   */
  constructor(canvas, recording, view, printing) {
    this.recording = recording;
    this.view = view;
    this.height = view.size.height;
    this.pen = new Pen(canvas, view.size, printing);
    this.c = this.pen.c;
    this.c.font = `11px ${getComputedStyle(canvas).fontFamily}`;
    this.c.lineJoin = "round";
    this.c.textBaseline = "middle";
  }

  /**
   * @param {Moment} now
   * @param {Choices} choices
   */
  paint(now, { links, drops, flow, trail, picked, rate }) {
    const { c, view, recording } = this;
    const [left, bottom, right, top] = view.bounds;
    // Routers with no places stand in a circle.
    const room = recording.data.placeless ? (right - left) / recording.routers : Math.sqrt(((right - left) * (top - bottom)) / recording.routers) / 8;
    this.radius = Math.min(Math.max(view.scale * room, 1.4), 5.5);
    c.clearRect(0, 0, view.size.width, view.size.height);
    c.save();
    if (!recording.data.placeless) this.axes();
    this.roads();
    this.regions(false);
    if (links) this.links(now);
    if (drops) this.drops(now);
    this.queues(now);
    if (trail) this.trail(trail);
    this.routers(now);
    this.flights(now, flow, rate);
    this.regions(true);
    if (now.roles[picked] && picked >= 0) this.mark("picked", now.places[2 * picked], now.places[2 * picked + 1], this.radius + 5);
    const all = this.radius < 4.5 ? [] : recording.data.ids.flatMap((id, i) => (now.roles[i] && recording.router(id, now)) || []);
    this.labels([...(trail?.hops.flat() ?? []), ...all]);
    c.restore();
  }

  /**
   * Draws a look at a place of the field.
   * @param {string} name
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   */
  mark(name, x, y, radius) { this.pen.mark(name, this.view.x(x), this.view.y(y), radius); }

  /**
   * @param {{x: number, y: number}} from
   * @param {{x: number, y: number}} to
   */
  line(from, to) {
    this.c.moveTo(this.view.x(from.x), this.view.y(from.y));
    this.c.lineTo(this.view.x(to.x), this.view.y(to.y));
  }

  /** Draws the frame of what is in view, and clips all that follows to it. */
  axes() {
    const { c, view, pen: { theme } } = this;
    const { cells } = this.recording.data;
    const [left, bottom, right, top] = view.visible();
    const [x, y] = [view.x(left) - pad, Math.min(view.y(top), view.y(bottom)) - pad];
    const [w, h] = [(right - left) * view.scale + 2 * pad, (top - bottom) * view.scale + 2 * pad];
    const power = 10 ** Math.floor(Math.log10(60 / view.scale));
    const step = Math.max(([1, 2, 5].find((n) => n * power >= 60 / view.scale) ?? 10) * power, cells ? 1 : 0);
    const frame = new Path2D();
    frame.rect(x, y, w, h);
    c.fillStyle = theme.field;
    c.fill(frame);
    c.fillStyle = theme.soft;
    c.beginPath();
    c.rect(x, y, w, h);
    c.textAlign = "right";
    for (let n = Math.ceil(bottom / step); n * step <= top; n++) {
      c.fillText(formatTime(n * step + 0), x - 6, view.y(n * step));
      c.rect(x - 4, view.y(n * step), 4, 0);
    }
    c.textAlign = "center";
    for (let n = Math.ceil(left / step); n * step <= right; n++) {
      const label = formatTime(n * step + 0);
      c.fillText(label, Math.min(view.x(n * step), view.size.width - c.measureText(label).width / 2), y + h + 13);
      c.rect(view.x(n * step), y + h, 0, 4);
    }
    this.pen.stroke(theme.edge, 1);
    const unit = cells ? "cells" : "m";
    c.fillText(`x (${unit})`, x + w / 2, y + h + 29);
    c.save();
    c.translate(x - 16 - 7 * format(Math.round(top)).length, y + h / 2);
    c.rotate(-Math.PI / 2);
    c.fillText(`y (${unit})`, 0, 0);
    c.restore();
    c.clip(frame);
  }

  roads() {
    const { c, view } = this;
    c.beginPath();
    for (const road of this.recording.data.roads) {
      c.moveTo(view.x(road[0]), view.y(road[1]));
      for (let i = 2; i < road.length; i += 2) c.lineTo(view.x(road[i]), view.y(road[i + 1]));
    }
    this.pen.stroke(this.pen.theme.road, 3);
  }

  /** @param {boolean} named query areas, or else obstacles */
  regions(named) {
    const { c, view, pen: { theme } } = this;
    for (const { name, box } of this.recording.data.regions.filter((r) => Boolean(r.name) === named)) {
      const [x, y, w, h] = [view.x(box[0]), view.y(box[3]), (box[2] - box[0]) * view.scale, (box[3] - box[1]) * view.scale];
      c.fillStyle = named ? `${theme.field}dd` : theme.wall;
      if (!named) {
        c.fillRect(x, y, Math.max(w, 1), Math.max(h, 1));
        continue;
      }
      const room = Math.min(c.measureText(name).width, Math.max(w - 8, 40));
      c.fillRect(x, y, room + 8, 16);
      c.beginPath();
      c.rect(x, y, w, h);
      c.setLineDash([5, 3]);
      this.pen.stroke(theme.ink, 1);
      c.setLineDash([]);
      c.fillStyle = theme.ink;
      c.textAlign = "left";
      c.fillText(this.shortened(name, room), x + 4, y + 9);
    }
  }

  /**
   * @param {string} name
   * @param {number} width
   */
  shortened(name, width) {
    const letters = [...name];
    const fit = Math.floor((letters.length * width) / this.c.measureText(name).width + 1e-6);
    return fit >= letters.length ? name : `${letters.slice(0, fit - 1).join("")}…`;
  }

  /** @param {Moment} now */
  links(now) {
    const { c, view: { box }, pen: { theme } } = this;
    const pairs = this.recording.links(now, mostLinks);
    const place = (/** @type {number} */ i) => ({ x: now.places[2 * i], y: now.places[2 * i + 1] });
    c.beginPath();
    for (let i = 0; i < pairs.length; i += 2) {
      if (now.roles[pairs[i]]) this.line(place(pairs[i]), place(pairs[i + 1]));
    }
    this.pen.stroke(this.recording.data.placeless ? theme.blue : theme.link, 1);
    if (pairs.length >= 2 * mostLinks) {
      c.fillStyle = theme.ink;
      c.fillText(`Only the first ${format(mostLinks)} links are drawn`, box.x + box.w / 2, box.y);
    }
  }

  /**
   * Marks where packets have been dropped so far.
   * @param {Moment} now
   */
  drops(now) {
    const { recording } = this;
    this.c.globalAlpha = 0.55;
    for (const i of recording.drops) {
      if (recording.leaves(i) > now.time) break;
      const { x, y } = recording.stopThen(i, 0);
      // One that stays at its router would be hidden under it, so each cause has its own side.
      const [angle, away] = [0.9 * recording.reasons[i], (this.radius + 5) / this.view.scale];
      this.mark(Pen.drop(recording.reasons[i]), x - away * Math.cos(angle), y - away * Math.sin(angle), Math.max(this.radius / 2, 2));
    }
    this.c.globalAlpha = 1;
  }

  /** @param {Moment} now */
  queues({ places, queues, roles }) {
    // A halo's area is its queue. A short longest queue does not get the largest halo.
    const perPacket = ((this.recording.data.carries ? 6 : 24) * this.radius ** 2) / Math.max(this.recording.longestQueue, 8);
    for (let i = 0; i < this.recording.routers; i++) {
      if (queues[i] && roles[i]) this.mark("queue", places[2 * i], places[2 * i + 1], Math.sqrt((this.radius + 1.5) ** 2 + perPacket * queues[i]));
    }
  }

  /** @param {Trail} trail */
  trail({ hops, reached, goal }) {
    this.c.beginPath();
    for (const [from, to] of hops) this.line(from, to);
    this.pen.stroke(this.pen.theme.ink, 2.2);
    for (const { x, y } of reached) this.mark("copy", x, y, this.radius + 5);
    if (goal) this.mark("receiver", goal.x, goal.y, this.radius + 3.5);
  }

  /** @param {Moment} now */
  routers({ places, roles, charges }) {
    const { c, view } = this;
    for (let i = 0; i < this.recording.routers; i++) {
      if (!roles[i]) continue;
      this.mark(this.recording.data.kinds[roles[i]], places[2 * i], places[2 * i + 1], this.radius);
      if (!charges[i]) continue;
      c.beginPath();
      c.arc(view.x(places[2 * i]), view.y(places[2 * i + 1]), 1.7 * this.radius, -Math.PI / 2, Math.PI * (charges[i] / 50 - 0.5));
      this.pen.stroke(this.pen.looks.charge.stroke, 0.3 * this.radius);
    }
  }

  /**
   * Writes each router's name beside it, on whichever side is free. With neither, pointing at the router shows it.
   * @param {Stop[]} stops
   */
  labels(stops) {
    const { c, view, radius, pen: { theme } } = this;
    const inView = new Map(stops.filter(({ x, y }) => view.holds(view.x(x), view.y(y))).map((stop) => [stop.id, stop]));
    const taken = [...inView.values()].map(({ x, y }) => ({ x: view.x(x), y: view.y(y), half: radius }));
    c.textAlign = "center";
    c.strokeStyle = `${theme.field}cc`;
    c.fillStyle = theme.ink;
    c.lineWidth = 3;
    for (const { id, x, y } of [...inView.values()].slice(0, mostLabels)) {
      const name = this.shortened(this.recording.name(id), 90);
      const half = c.measureText(name).width / 2;
      const place = [1, -1].map((side) => ({ x: view.x(x) + side * (radius + 5 + half), y: view.y(y), half })).find((p) =>
        view.holds(p.x - half, p.y) && view.holds(p.x + half, p.y) &&
        !taken.some((t) => Math.abs(t.x - p.x) < t.half + half + 2 && Math.abs(t.y - p.y) < 9));
      if (!place) continue;
      taken.push(place);
      c.strokeText(name, place.x, place.y);
      c.fillText(name, place.x, place.y);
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
      const [x, y] = [from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)];
      const sight = recording.sights[i];
      const isCopyDropped = recording.data.carries && sight === Sight.drop && !recording.reasons[i];
      if (isCopyDropped && recording.packets[4 * i] !== flow) return; // full buffers drop one for each that they take
      c.globalAlpha = (flow < 0 || recording.packets[4 * i] === flow ? 1 : 0.3) * (sight >= Sight.broadcast ? 1 - share * share : 1);
      if (sight === Sight.data) this.mark("packet", x, y, size);
      else if (sight === Sight.control) this.mark("routing packet", x, y, 0.8 * size);
      else if (sight === Sight.broadcast) this.mark("broadcast", x, y, this.radius * (1.3 + 2.5 * share));
      else this.mark(Pen.drop(recording.reasons[i]), x, y, 2.2 * size);
    });
    c.globalAlpha = 1;
  }

  /**
   * Returns the index of the router nearest to a point of the canvas, if within some pixels, or else -1.
   * @param {Moment} now
   * @param {{x: number, y: number}} point
   * @param {number} within
   */
  routerAt({ places, roles }, { x, y }, within) {
    let nearest = -1;
    for (let i = 0, least = this.radius + within; i < this.recording.routers && this.view.holds(x, y); i++) {
      const distance = Math.hypot(this.view.x(places[2 * i]) - x, this.view.y(places[2 * i + 1]) - y);
      if (roles[i] && distance < least) [nearest, least] = [i, distance];
    }
    return nearest;
  }
}
