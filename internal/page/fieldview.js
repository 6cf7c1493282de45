// The part of the field that is in view, and the gestures that zoom and pan it.

/* global format */
/* exported FieldView, Gestures */

const mostZoom = 256;

class FieldView {
  zoom = 1;
  /** The pixels in a unit of length. */
  scale = 1;
  size = { width: 0, height: 0 };
  box = { x: 0, y: 0, w: 1, h: 1 };

  /** @param {Data} data */
  constructor({ bounds, cells, placeless }) {
    this.hasAxes = !placeless;
    this.bounds = bounds;
    this.downward = cells ? 1 : -1;
    this.centre = { x: (bounds[0] + bounds[2]) / 2, y: (bounds[1] + bounds[3]) / 2 };
  }

  /**
   * Fits the field to a canvas of a width. The box of a flat or a tall one grows as it is zoomed.
   * @param {number} width
   */
  fit(width) {
    const [left, bottom, right, top] = this.bounds;
    const labels = 7 * Math.max(format(Math.round(top)).length, format(Math.round(bottom)).length);
    const margin = { left: this.hasAxes ? 32 + labels : 12, right: 12, top: 12, bottom: this.hasAxes ? 46 : 12 };
    const room = Math.max(width - margin.left - margin.right, 50);
    const tallest = Math.max(0.72 * innerHeight - margin.bottom, 240);
    this.scale = this.zoom * Math.min(room / (right - left), tallest / (top - bottom));
    const w = Math.min(this.scale * (right - left), room);
    this.box = { x: margin.left + (room - w) / 2, y: margin.top, w, h: Math.min(this.scale * (top - bottom), tallest) };
    this.size = { width, height: this.box.h + margin.top + margin.bottom };
    this.pan(0, 0);
  }

  /** @param {number} x */
  x(x) { return this.box.x + this.box.w / 2 + (x - this.centre.x) * this.scale; }

  /** @param {number} y */
  y(y) { return this.box.y + this.box.h / 2 + this.downward * (y - this.centre.y) * this.scale; }

  /**
   * Reports whether a point of the canvas is in the box, or nearly.
   * @param {number} x
   * @param {number} y
   */
  holds(x, y) {
    const { box } = this;
    return x > box.x - 9 && x < box.x + box.w + 9 && y > box.y - 9 && y < box.y + box.h + 9;
  }

  /** Returns the bounds of what is in view. */
  visible() {
    const { centre, bounds } = this;
    const [across, up] = [this.box.w, this.box.h].map((pixels) => (pixels + 1) / 2 / this.scale);
    return [Math.max(centre.x - across, bounds[0]), Math.max(centre.y - up, bounds[1]), Math.min(centre.x + across, bounds[2]), Math.min(centre.y + up, bounds[3])];
  }

  /**
   * Drags the field by some pixels, but not out of view.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const within = (/** @type {number} */ value, /** @type {0 | 1} */ axis) => {
      const [low, high] = [this.bounds[axis], this.bounds[axis + 2]];
      const half = Math.min((axis ? this.box.h : this.box.w) / this.scale, high - low) / 2;
      return Math.min(Math.max(value, low + half), high - half);
    };
    this.centre = { x: within(this.centre.x - dx / this.scale, 0), y: within(this.centre.y - (this.downward * dy) / this.scale, 1) };
  }

  /**
   * Zooms about a point of the canvas.
   * @param {number} factor
   */
  zoomBy(factor, x = this.x(this.centre.x), y = this.y(this.centre.y)) {
    const { centre, scale } = this;
    const anchor = { x: centre.x + (x - this.x(centre.x)) / scale, y: centre.y + (this.downward * (y - this.y(centre.y))) / scale };
    this.zoom = Math.min(Math.max(this.zoom * factor, 1), mostZoom);
    this.fit(this.size.width);
    this.pan(x - this.x(anchor.x), y - this.y(anchor.y));
  }
}

/** Drags with one finger or the mouse, and zooms with two, with Ctrl and the wheel, or by a double click. */
class Gestures {
  /** @type {Map<number, {x: number, y: number}>} the pointers that are down */
  down = new Map();
  /** How far they have moved, which tells a drag from a tap. */
  moved = 0;
  /** @type {{x: number, y: number} | undefined} where a mouse is over the canvas */
  hover;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {FieldView} view
   * @param {() => void} draw
   * @param {(x: number, y: number) => void} tap
   */
  constructor(canvas, view, draw, tap) {
    this.view = view;
    canvas.addEventListener("pointerdown", (event) => {
      if (!this.down.size) this.moved = 0;
      this.down.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    });
    canvas.addEventListener("pointermove", (event) => {
      this.move(event);
      draw();
    });
    canvas.addEventListener("pointerup", (event) => {
      if (this.down.delete(event.pointerId) && this.moved < 6) tap(event.offsetX, event.offsetY);
    });
    canvas.addEventListener("pointerleave", (event) => {
      this.down.delete(event.pointerId);
      this.hover = undefined;
      draw();
    });
    canvas.addEventListener("dblclick", (event) => {
      view.zoomBy(2, event.offsetX, event.offsetY);
      draw();
    });
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return; // the wheel alone scrolls the page
      event.preventDefault();
      view.zoomBy(2 ** Math.min(Math.max(-event.deltaY / 100, -0.5), 0.5), event.offsetX, event.offsetY);
      draw();
    }, { passive: false });
  }

  /** @param {PointerEvent} event */
  move(event) {
    const [from, to] = [this.down.get(event.pointerId), { x: event.offsetX, y: event.offsetY }];
    this.hover = from ? undefined : to;
    if (!from) return;
    const other = [...this.down.values()].find((pointer) => pointer !== from);
    this.down.set(event.pointerId, to);
    this.moved += Math.hypot(to.x - from.x, to.y - from.y);
    if (!other) return this.view.pan(to.x - from.x, to.y - from.y);
    const [was, is] = [from, to].map(({ x, y }) => Math.hypot(x - other.x, y - other.y) || 1);
    this.view.zoomBy(is / was, other.x, other.y);
  }
}
