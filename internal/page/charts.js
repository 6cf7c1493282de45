// Lets each chart be saved, and gives the value that is pointed at.

/* global addButton, child, save, showTip */

/** @typedef {[left: number, top: number, series: string, x: string, y: string]} Spot */

/** A saved PNG has 300 dots to the inch, and an SVG's unit is a point. */
const dotsPerPoint = 300 / 72;

class Chart {
  /** The place of the spot that is shown, or -1. */
  shown = -1;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
    this.svg = /** @type {SVGSVGElement} */ (box.querySelector("svg"));
    /** @type {Spot[]} */
    this.spots = JSON.parse(box.querySelector("script")?.text ?? "");
    this.ring = child(box, "span", "", "spot");
    this.tip = child(box, "p", "", "tip");
    this.show(-1);
    addButton(box, "SVG", () => save(box, "svg", new Blob([this.source()], { type: "image/svg+xml" })));
    addButton(box, "PNG", () => this.savePNG());
    box.addEventListener("pointerdown", (event) => this.point(event));
    box.addEventListener("pointermove", (event) => this.point(event));
    box.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.show(-1));
    box.addEventListener("blur", () => this.show(-1));
    box.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step) this.show(Math.min(Math.max(this.shown + step, 0), this.spots.length - 1));
    });
  }

  source() { return new XMLSerializer().serializeToString(this.svg); }

  async savePNG() {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(this.source())}`;
    await image.decode();
    const { width, height } = this.svg.viewBox.baseVal;
    const canvas = new OffscreenCanvas(Math.round(width * dotsPerPoint), Math.round(height * dotsPerPoint));
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    save(this.box, "png", await canvas.convertToBlob());
  }

  /** Returns the pixels in a unit of the SVG. */
  scale() { return this.box.clientWidth / this.svg.viewBox.baseVal.width; }

  /** @param {PointerEvent} event */
  point(event) {
    const { left, top } = this.svg.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / this.scale(), (event.clientY - top) / this.scale()];
    // Distance across counts for more, so that a bar is found from anywhere above or below its top.
    const distances = this.spots.map((spot) => Math.hypot(8 * (spot[0] - x), spot[1] - y));
    this.show(distances.indexOf(Math.min(...distances)));
  }

  /** @param {number} place */
  show(place) {
    this.shown = place;
    this.ring.hidden = this.tip.hidden = place < 0;
    if (place < 0) return;
    const [left, top, series, x, y] = this.spots[place];
    const { dataset } = this.box;
    this.ring.style.left = `${left * this.scale()}px`;
    this.ring.style.top = `${top * this.scale()}px`;
    showTip(this.tip, `${series}\n${dataset.x}: ${x}\n${dataset.y}: ${y}`.trim(), left * this.scale(), top * this.scale());
  }
}

for (const box of document.querySelectorAll("div.chart")) new Chart(/** @type {HTMLElement} */ (box));
