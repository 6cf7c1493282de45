// How each thing on the field looks. Colours are Okabe and Ito's, and each meaning also has its own shape.

/* exported Pen, format, formatTime */

/** @typedef {(c: CanvasRenderingContext2D, x: number, y: number, r: number) => void} Outline */
/** @typedef {{outline: string, fill?: string, stroke?: string, width?: number}} Look */

/** @type {Record<string, Outline>} */
const outlines = {
  circle: (c, x, y, r) => c.arc(x, y, r, 0, 2 * Math.PI),
  square: (c, x, y, r) => c.rect(x - r, y - r, 2 * r, 2 * r),
  triangle: (c, x, y, r) => { c.moveTo(x - r, y - 1.25 * r); c.lineTo(x + 1.4 * r, y); c.lineTo(x - r, y + 1.25 * r); c.closePath(); },
  diamond: (c, x, y, r) => { c.moveTo(x - 1.4 * r, y); c.lineTo(x, y - 1.4 * r); c.lineTo(x + 1.4 * r, y); c.lineTo(x, y + 1.4 * r); c.closePath(); },
  cross: (c, x, y, r) => { c.moveTo(x - r, y - r); c.lineTo(x + r, y + r); c.moveTo(x + r, y - r); c.lineTo(x - r, y + r); },
  plus: (c, x, y, r) => { c.moveTo(x - 1.3 * r, y); c.lineTo(x + 1.3 * r, y); c.moveTo(x, y - 1.3 * r); c.lineTo(x, y + 1.3 * r); },
  dash: (c, x, y, r) => { c.moveTo(x - 1.6 * r, y); c.lineTo(x + 1.6 * r, y); },
};

const themes = {
  light: { ink: "#1b2430", soft: "#566171", edge: "#aab3c0", field: "#fafbfd", link: "#d5dbe4", road: "#e6dcc4", wall: "#c3cad4", node: "#4a5565", faint: "#9aa4b2", blue: "#0072b2" },
  dark: { ink: "#e6eaf0", soft: "#a3adbb", edge: "#5b6676", field: "#141920", link: "#37414f", road: "#453d2b", wall: "#4a5463", node: "#b4bdca", faint: "#6b7686", blue: "#2f8fe0" },
};

/** A canvas, sharp on any screen, and the looks that are drawn on it. */
class Pen {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{width: number, height: number}} size in CSS pixels
   * @param {boolean} printing
   */
  constructor(canvas, { width, height }, printing) {
    const dots = printing ? 3 : devicePixelRatio;
    canvas.width = Math.round(width * dots);
    canvas.height = Math.round(height * dots);
    this.c = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.c.scale(dots, dots);
    this.theme = !printing && matchMedia("(prefers-color-scheme: dark)").matches ? themes.dark : themes.light;
    const { ink, node, faint, blue, wall, road } = this.theme;
    /** @type {Record<string, Look>} */
    this.looks = {
      sender: { outline: "triangle", fill: blue },
      receiver: { outline: "square", fill: "#009e73" },
      "sender and receiver": { outline: "diamond", fill: blue, stroke: "#009e73", width: 2 },
      mule: { outline: "circle", fill: node },
      node: { outline: "circle", fill: node },
      "battery spent": { outline: "circle", stroke: faint, width: 1.5 },
      unreached: { outline: "circle", fill: faint },
      receiving: { outline: "diamond", fill: "#e69f00" },
      carrying: { outline: "square", fill: "#d55e00" },
      expired: { outline: "cross", stroke: blue, width: 1.2 },
      obstacle: { outline: "square", fill: wall },
      road: { outline: "dash", stroke: road, width: 3 },
      queue: { outline: "circle", fill: "#56b4e955" },
      charge: { outline: "circle", stroke: "#009e73", width: 1.6 },
      packet: { outline: "circle", fill: "#e69f00", stroke: "#7a5200", width: 0.6 },
      "routing packet": { outline: "diamond", fill: "#cc79a7" },
      broadcast: { outline: "circle", stroke: "#cc79a7", width: 1.2 },
      copy: { outline: "circle", fill: "#e69f0066", stroke: "#e69f00", width: 1.5 },
      picked: { outline: "circle", stroke: ink, width: 1.5 },
      "drop 0": { outline: "cross", stroke: faint, width: 1.6 },
    };
    // These are the colours of the chart of drops, by cause.
    ["#d55e00", "#009e73", "#cc79a7", "#e69f00", ink, "#56b4e9", blue].forEach((stroke, i) => {
      this.looks[`drop ${i + 1}`] = { outline: ["cross", "plus", "square", "triangle", "diamond", "circle", "dash"][i], stroke, width: 1.6 };
    });
  }

  /**
   * Returns the name of the look of a drop.
   * @param {number} reason
   */
  static drop(reason) { return `drop ${reason && 1 + ((reason - 1) % 7)}`; }

  /**
   * @param {string} name
   * @param {number} x
   * @param {number} y
   * @param {number} r
   */
  mark(name, x, y, r) {
    const { c } = this;
    const { outline, fill, stroke, width } = this.looks[name];
    c.beginPath();
    outlines[outline](c, x, y, r);
    if (fill) { c.fillStyle = fill; c.fill(); }
    if (stroke) this.stroke(stroke, width ?? 1);
  }

  /**
   * @param {string | undefined} colour
   * @param {number} width
   */
  stroke(colour, width) {
    this.c.strokeStyle = colour ?? "";
    this.c.lineWidth = width;
    this.c.stroke();
  }
}

/**
 * Shows a count in full, and anything else to four digits. A share short of 100 never shows as that.
 * @param {number} value
 */
function format(value) {
  if (isNaN(value)) return "–";
  const digits = value > 99.99 && value < 100 ? 8 : 4;
  return value.toLocaleString("en", Math.abs(value) < 1000 ? { maximumSignificantDigits: digits } : { maximumFractionDigits: 0 });
}

/**
 * Shows a time in full.
 * @param {number} time
 */
function formatTime(time, minimumFractionDigits = 0) { return time.toLocaleString("en", { minimumFractionDigits, maximumFractionDigits: 9 }); }
