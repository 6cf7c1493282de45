// Reads the recording that data.go wrote, and says what is where at any time.

/* exported Recording, Sight, countPassing */

/**
 * @typedef {{name: string, to: number, route: number[] | null}} Flow
 * @typedef {"readings" | "contacts" | "places" | "roles" | "queues" | "heights" | "charges" | "sights" | "reasons" | "spans" | "packets" | "ends"} Packed
 * @typedef {{cells: boolean, carries: boolean, placeless: boolean, allHops: boolean,
 *   bounds: number[], range: number, ranges: number[] | null, timeUnit: string,
 *   router: string, ids: number[], names: string[] | null, groups: string[] | null,
 *   kinds: Record<string, string>, flows: Flow[], peaks: {id: number, length: number, when: string}[],
 *   gauges: string[], causes: string[], regions: {name: string, box: number[]}[], roads: number[][],
 *   times: number[], last: number[]} & Record<Packed, string | null>} Data
 * @typedef {{time: number, frame: number, places: Float64Array, roles: Uint8Array, queues: Uint16Array, charges: Uint8Array}} Moment
 * @typedef {{id: number, x: number, y: number}} Stop
 */

/** The values of packet.Sight. */
const Sight = { data: 0, control: 1, broadcast: 2, drop: 3 };

/** @param {string | null} text */
function unpack(text) {
  const binary = atob(text ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes.buffer;
}

/**
 * Returns how many of the first n whole numbers pass a test that all the lower ones pass too.
 * @param {number} n
 * @param {(i: number) => boolean} passes
 */
function countPassing(n, passes) {
  let low = 0;
  while (low < n) {
    const middle = (low + n) >> 1;
    if (passes(middle)) low = middle + 1;
    else n = middle;
  }
  return low;
}

class Recording {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.routers = data.ids.length;
    this.lastFrame = data.times.length - 1;
    this.end = data.times[this.lastFrame];
    this.indexOf = new Map(data.ids.map((id, i) => [id, i]));
    this.readings = new Float64Array(unpack(data.readings));
    this.readingWidth = 1 + data.gauges.length + data.causes.length;
    this.contacts = new Float64Array(unpack(data.contacts));
    this.places = new Uint16Array(unpack(data.places));
    this.roles = new Uint8Array(unpack(data.roles));
    this.queues = new Uint16Array(unpack(data.queues));
    this.heights = new Float32Array(unpack(data.heights));
    this.charges = new Uint8Array(unpack(data.charges));
    this.sights = new Uint8Array(unpack(data.sights));
    this.reasons = new Uint8Array(unpack(data.reasons));
    this.spans = new Float64Array(unpack(data.spans));
    this.packets = new Int32Array(unpack(data.packets));
    this.ends = new Uint16Array(unpack(data.ends));
    this.longestQueue = this.queues.reduce((a, b) => Math.max(a, b), 0);
    this.longestFlight = this.sights.reduce((longest, _, i) => Math.max(longest, this.arrives(i) - this.leaves(i)), 0);
    /** The flights by which packets were counted as dropped. */
    this.drops = [...this.reasons.keys()].filter((i) => this.reasons[i]);
  }

  /** @param {number} flight */
  made(flight) { return this.spans[3 * flight]; }

  /** @param {number} flight */
  leaves(flight) { return this.spans[3 * flight + 1]; }

  /** @param {number} flight */
  arrives(flight) { return this.spans[3 * flight + 2]; }

  /** @param {number} id */
  name(id) { return this.data.names?.[this.indexOf.get(id) ?? -1] ?? String(id); }

  /**
   * Returns the latest reading at a time: its own time, then its figures.
   * @param {number} time
   */
  readingAt(time) {
    const { readings, readingWidth: width } = this;
    const after = countPassing(readings.length / width, (i) => readings[width * i] <= time);
    return readings.subarray(width * (after - 1), width * after);
  }

  /**
   * Returns the time of the first reading from a time on.
   * @param {number} time
   */
  readingFrom(time) {
    const { readings, readingWidth: width } = this;
    return readings[width * countPassing(readings.length / width, (i) => readings[width * i] < time)] ?? this.end;
  }

  /**
   * Returns how many frames into the replay a time is, which need not be a whole number.
   * @param {number} time
   */
  positionOf(time) {
    const { times } = this.data;
    const frame = countPassing(times.length, (i) => times[i] <= time) - 1;
    return frame === this.lastFrame ? frame : frame + (time - times[frame]) / (times[frame + 1] - times[frame]);
  }

  /**
   * Returns the time at a position, rounded to be short in an address.
   * @param {number} position
   */
  timeOf(position) {
    const { times } = this.data;
    const frame = Math.max(Math.floor(position + 1e-9), 0);
    if (frame >= this.lastFrame) return this.end;
    const gap = times[frame + 1] - times[frame];
    const digits = Math.max(4 - Math.floor(Math.log10(gap)), 0);
    return Number((times[frame] + Math.max(position - frame, 0) * gap).toFixed(digits));
  }

  /**
   * Returns the i-th coordinate of a packed list of places.
   * @param {Uint16Array} list
   * @param {number} i
   */
  coordinate(list, i) {
    const low = this.data.bounds[i & 1];
    return low + (list[i] / 65535) * (this.data.bounds[2 + (i & 1)] - low);
  }

  /**
   * Returns the routers at a time. Between frames they move in straight lines.
   * @param {number} time
   * @returns {Moment}
   */
  at(time) {
    const position = this.positionOf(time);
    const frame = Math.floor(position);
    const n = this.routers;
    const places = Float64Array.from(this.data.last);
    for (let i = 0; frame < this.lastFrame && i < 2 * n; i++) {
      const from = this.coordinate(this.places, 2 * n * frame + i);
      const stays = this.roles[n * (frame + 1) + (i >> 1)]; // an absent router's place means nothing
      places[i] = stays ? from + (position - frame) * (this.coordinate(this.places, 2 * n * (frame + 1) + i) - from) : from;
    }
    const [roles, queues, charges] = [this.roles.subarray(n * frame), this.queues.subarray(n * frame), this.charges.subarray(n * frame)];
    return { time, frame, places, roles, queues, charges };
  }

  /**
   * Calls back with each flight that is under way, and how far along it is. None takes less than least.
   * @param {number} time
   * @param {(sight: number) => number} least
   * @param {(flight: number, share: number) => void} visit
   */
  flightsAt(time, least, visit) {
    const earliest = time - Math.max(this.longestFlight, ...Object.values(Sight).map(least));
    for (let i = countPassing(this.sights.length, (i) => this.leaves(i) < earliest); this.leaves(i) <= time; i++) {
      const share = (time - this.leaves(i)) / Math.max(this.arrives(i) - this.leaves(i), least(this.sights[i]));
      if (share < 1) visit(i, share);
    }
  }

  /**
   * Returns one end of a flight, where it was then.
   * @param {number} flight
   * @param {0 | 1} end
   * @returns {Stop}
   */
  stopThen(flight, end) {
    const at = 4 * flight + 2 * end;
    return { id: this.packets[4 * flight + 2 + end], x: this.coordinate(this.ends, at), y: this.coordinate(this.ends, at + 1) };
  }

  /**
   * Returns one end of a flight: where that router is now or, if it is not shown, where it was then.
   * @param {number} flight
   * @param {0 | 1} end
   * @param {Moment} now
   */
  stop(flight, end, now) { return this.router(this.packets[4 * flight + 2 + end], now) ?? this.stopThen(flight, end); }

  /**
   * Returns a router that is shown and present. A classic sender that has left still starts its route.
   * @param {number} id
   * @param {Moment} now
   * @returns {Stop | undefined}
   */
  router(id, now) {
    const i = this.indexOf.get(id);
    return i === undefined || (!now.roles[i] && !this.data.cells) ? undefined : { id, x: now.places[2 * i], y: now.places[2 * i + 1] };
  }

  /**
   * Returns the pairs of routers that are in contact at the time on the clock, as indexes in a row.
   * @param {Moment} now
   */
  inContact({ time, roles }) {
    const { contacts } = this;
    const [clock] = this.readingAt(time);
    const pairs = [];
    for (let i = 0; contacts[i] <= clock; i += 4) {
      if (contacts[i + 1] > clock && roles[contacts[i + 2]] && roles[contacts[i + 3]]) pairs.push(contacts[i + 2], contacts[i + 3]);
    }
    return pairs;
  }

  /**
   * Returns the pairs of routers in contact or within range, or with no range those that routes join.
   * @param {Moment} now
   * @param {number} most
   */
  links(now, most) {
    const { places, roles, frame } = now;
    const { range, ranges, flows, kinds, placeless } = this.data;
    if (placeless) return this.inContact(now);
    if (!range) return flows.flatMap(({ route }) => route?.slice(1).flatMap((id, i) => [route[i], id].map((end) => this.indexOf.get(end) ?? 0)) ?? []);
    const hasRadio = (/** @type {number} */ i) => roles[i] && kinds[roles[i]] !== "battery spent";
    const byX = [...this.data.ids.keys()].filter(hasRadio).sort((a, b) => places[2 * a] - places[2 * b]);
    const heights = this.heights.subarray(this.routers * frame);
    const reachOf = (/** @type {number} */ i) => (ranges?.[i] ?? range) * (1 + 1e-4); // packed places are rounded
    const pairs = [];
    for (let i = 0; i < byX.length && pairs.length < 2 * most; i++) {
      const a = byX[i];
      for (let j = i + 1; j < byX.length && places[2 * byX[j]] - places[2 * a] <= reachOf(a); j++) {
        const b = byX[j];
        const rise = heights.length ? heights[b] - heights[a] : 0;
        const squared = (places[2 * b] - places[2 * a]) ** 2 + (places[2 * b + 1] - places[2 * a + 1]) ** 2 + rise ** 2;
        if (squared <= Math.min(reachOf(a), reachOf(b)) ** 2) pairs.push(a, b);
      }
    }
    return pairs;
  }
}
