// Writes the replay's figures: its clock, its counters, its legend and what it says of a router.

/* global Pen, Sight, child, element, format, formatTime */
/* exported Panel */

class Panel {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    const { gauges, causes } = recording.data;
    const list = element("gauges", HTMLElement);
    /** @type {HTMLElement[]} by gauge, and then by cause */
    this.values = [];
    gauges.forEach((name, i) => {
      child(list, "dt", name);
      this.values[i] = child(list, "dd");
      for (const [k, cause] of name === "dropped" ? causes.entries() : []) {
        child(list, "dt", cause, "cause");
        this.values[gauges.length + k] = child(list, "dd");
      }
    });
    const interval = recording.readings[recording.readingWidth] ?? 1;
    /** The clock keeps this many decimal places, so that it does not jiggle. */
    this.places = formatTime(interval).split(".")[1]?.length ?? 0;
    element("clock", HTMLElement).style.minWidth = `${0.9 * this.show(recording.end).length}ch`;
  }

  /**
   * Shows the latest reading, and returns what the clock says: the time of that.
   * @param {number} time
   */
  show(time) {
    const { end, data } = this.recording;
    const [then, ...figures] = this.recording.readingAt(time);
    figures.forEach((figure, i) => { this.values[i].textContent = format(figure); });
    const clock = `${formatTime(then, this.places)} of ${formatTime(end)} ${data.timeUnit}`;
    element("clock", HTMLElement).textContent = clock;
    return clock;
  }

  /**
   * @param {boolean} printing
   * @param {boolean} copies whether a packet's copies are shown
   */
  legend(printing, copies) {
    const { data, sights, reasons, longestQueue, charges } = this.recording;
    const list = element("legend", HTMLElement);
    const add = (/** @type {unknown} */ wanted, /** @type {string} */ look, text = look, radius = 5.5) => {
      if (!wanted) return;
      const item = child(list, "li");
      new Pen(child(item, "canvas"), { width: 22, height: 22 }, printing).mark(look, 11, 11, radius);
      item.append(text);
    };
    list.replaceChildren();
    for (const kind of Object.values(data.kinds)) add(true, kind);
    add(charges.length, "charge", "charge left, by arc", 8);
    const peak = data.peaks.length ? ` (${data.carries ? "most" : "longest"}: ${format(data.peaks[0].length)})` : "";
    add(longestQueue, "queue", `${data.carries ? "copies held" : "queue"}${peak}`, 10);
    add(data.regions.some(({ name }) => !name), "obstacle");
    add(data.roads.length, "road");
    add(sights.includes(Sight.data), "packet", "packet", 3.5);
    add(sights.includes(Sight.control), "routing packet", "routing packet", 3.5);
    add(sights.includes(Sight.broadcast), "broadcast");
    add(copies, "copy", data.carries ? "holds the chosen packet" : "passed the chosen packet on", 8);
    add(copies && data.carries, "receiver", "its destination");
    data.causes.forEach((cause, i) => add(true, Pen.drop(i + 1), `dropped: ${cause}`, 4));
    add(sights.some((sight, i) => sight === Sight.drop && !reasons[i]), Pen.drop(0), data.carries ? "a copy of the chosen packet dropped" : "dropped, and not counted", 4);
  }

  /**
   * Describes a router as it was in the latest frame, and says when that was.
   * @param {number} i
   * @param {Moment} now
   */
  describe(i, now) {
    const { recording } = this;
    const { ids, kinds, times, timeUnit, bounds, cells, peaks, groups, placeless, carries } = recording.data;
    const { places, roles, queues, charges } = recording.at(times[now.frame]);
    const heading = `${recording.data.router} ${recording.name(ids[i])}, at ${formatTime(times[now.frame])} ${timeUnit}`;
    if (!roles[i]) return `${heading}: absent`;
    // A packed place is good to a 65,535th of the field.
    const grain = Math.max(bounds[2] - bounds[0], bounds[3] - bounds[1]) / 65535;
    const digits = cells ? 0 : Math.min(Math.max(-Math.ceil(Math.log10(grain)), 0), 2);
    const place = [places[2 * i], places[2 * i + 1], recording.heights[recording.routers * now.frame + i]]
      .flatMap((v) => (v === undefined ? [] : formatTime(Number(v.toFixed(digits)) + 0)));
    const facts = placeless ? [] : [`${kinds[roles[i]]} at (${place.join("; ")})`];
    if (groups) facts.push(`group ${groups[i]}`);
    if (queues.length) facts.push(`${format(queues[i])}${queues[i] === 65535 ? " or more" : ""} ${carries ? "held" : "waiting"}`);
    if (charges.length) facts.push(`${charges[i]}% charge`);
    const peak = peaks.find(({ id }) => id === ids[i]);
    const longest = peak ? `\n${carries ? "The most that it held" : "Its longest queue"} was ${format(peak.length)}${peak.when && `, at ${peak.when} ${timeUnit}`}` : "";
    return `${heading}\n${facts.join(", ")}${longest}`;
  }
}
