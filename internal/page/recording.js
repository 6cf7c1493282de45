// Reads the recording that data.go wrote, and says what is where at any time.

/* exported Recording, Sight */

/**
 * @typedef {{from: number, to: number, route: number[] | null}} Flow
 * @typedef {"readings" | "places" | "queues" | "roles" | "sights" | "spans" | "packets" | "ends"} Packed
 * @typedef {{cells: boolean, bounds: number[], range: number, timeUnit: string, ids: number[], kinds: Record<string, string>,
 *   flows: Flow[], gauges: string[], regions: {name: string, box: number[]}[] | null,
 *   roads: number[][] | null, times: number[], last: number[]} & Record<Packed, string | null>} Data
 * @typedef {{time: number, frame: number, places: Float64Array, roles: Uint8Array, queues: Uint16Array}} Moment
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
    this.end = data.times[data.times.length - 1];
    this.indexOf = new Map(data.ids.map((id, i) => [id, i]));
    this.readings = new Float64Array(unpack(data.readings));
    this.places = new Uint16Array(unpack(data.places));
    this.queues = new Uint16Array(unpack(data.queues));
    this.roles = new Uint8Array(unpack(data.roles));
    this.sights = new Uint8Array(unpack(data.sights));
    this.spans = new Float64Array(unpack(data.spans));
    this.packets = new Int32Array(unpack(data.packets));
    this.ends = new Uint16Array(unpack(data.ends));
    this.longestQueue = this.queues.reduce((a, b) => Math.max(a, b), 0);
    this.longestFlight = this.sights.reduce((longest, _, i) => Math.max(longest, this.spans[2 * i + 1] - this.spans[2 * i]), 0);
    /** @type {Map<number, number[][]>} */
    this.journeys = new Map();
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
    const { times, last } = this.data;
    const frame = Math.max(countPassing(times.length, (i) => times[i] <= time) - 1, 0);
    const n = this.routers;
    const places = Float64Array.from(last);
    if (frame < times.length - 1) {
      const share = (time - times[frame]) / (times[frame + 1] - times[frame]);
      for (let i = 0; i < 2 * n; i++) {
        const from = this.coordinate(this.places, 2 * n * frame + i);
        const stays = this.roles[n * (frame + 1) + (i >> 1)]; // an absent router's place means nothing
        places[i] = stays ? from + share * (this.coordinate(this.places, 2 * n * (frame + 1) + i) - from) : from;
      }
    }
    return { time, frame, places, roles: this.roles.subarray(n * frame), queues: this.queues.subarray(n * frame) };
  }

  /**
   * Calls back with each flight that is under way, and how far along it is. None takes less than least.
   * @param {number} time
   * @param {(sight: number) => number} least
   * @param {(flight: number, share: number) => void} visit
   */
  flightsAt(time, least, visit) {
    const earliest = time - Math.max(this.longestFlight, ...Object.values(Sight).map(least));
    for (let i = countPassing(this.sights.length, (i) => this.spans[2 * i] < earliest); this.spans[2 * i] <= time; i++) {
      const share = (time - this.spans[2 * i]) / Math.max(this.spans[2 * i + 1] - this.spans[2 * i], least(this.sights[i]));
      if (share < 1) visit(i, share);
    }
  }

  /**
   * Returns one end of a flight: where that router is now or, if it is not shown, where it was then.
   * @param {number} flight
   * @param {0 | 1} end
   * @param {Moment} now
   * @returns {Stop}
   */
  stop(flight, end, now) {
    const id = this.packets[4 * flight + 2 + end];
    const at = 4 * flight + 2 * end;
    return this.router(id, now) ?? { id, x: this.coordinate(this.ends, at), y: this.coordinate(this.ends, at + 1) };
  }

  /**
   * @param {number} id
   * @param {Moment} now
   * @returns {Stop | undefined}
   */
  router(id, now) {
    const i = this.indexOf.get(id);
    return i === undefined || (!now.roles[i] && !this.data.cells) ? undefined : { id, x: now.places[2 * i], y: now.places[2 * i + 1] };
  }

  /**
   * Returns the flights of each packet of a flow, in the order in which the packets set out.
   * @param {number} flow
   */
  journeysOf(flow) {
    let journeys = this.journeys.get(flow);
    if (!journeys) {
      /** @type {Map<number, number[]>} */
      const byNumber = new Map();
      this.sights.forEach((sight, i) => {
        if (sight !== Sight.data || this.packets[4 * i] !== flow) return;
        const number = this.packets[4 * i + 1];
        if (!byNumber.get(number)?.push(i)) byNumber.set(number, [i]);
      });
      journeys = [...byNumber.values()];
      this.journeys.set(flow, journeys);
    }
    return journeys;
  }

  /**
   * Returns a flow's fixed route or else that of its latest recorded packet, with the time at which that set out.
   * @param {number} flow
   * @param {Moment} now
   * @returns {{stops: Stop[], since?: number}}
   */
  route(flow, now) {
    const fixed = this.data.flows[flow].route;
    if (fixed) return { stops: fixed.flatMap((id) => this.router(id, now) ?? []) };
    const journeys = this.journeysOf(flow);
    const hops = journeys[Math.max(countPassing(journeys.length, (j) => this.spans[2 * journeys[j][0]] <= now.time) - 1, 0)];
    if (!hops) return { stops: [] };
    return { stops: [this.stop(hops[0], 0, now), ...hops.map((i) => this.stop(i, 1, now))], since: this.spans[2 * hops[0]] };
  }

  /**
   * Returns the pairs of routers within range, as indexes in a row, or with no range those that routes join.
   * @param {Moment} now
   * @param {number} most
   */
  links({ places, roles }, most) {
    const { range, flows } = this.data;
    if (!range) return flows.flatMap(({ route }) => route?.slice(1).flatMap((id, i) => [route[i], id].map((end) => this.indexOf.get(end) ?? 0)) ?? []);
    const byX = this.data.ids.map((_, i) => i).filter((i) => roles[i]).sort((a, b) => places[2 * a] - places[2 * b]);
    const reach = range * (1 + 1e-4); // packed places are rounded
    const pairs = [];
    for (let i = 0; i < byX.length && pairs.length < 2 * most; i++) {
      const a = byX[i];
      for (let j = i + 1; j < byX.length && places[2 * byX[j]] - places[2 * a] <= reach; j++) {
        const b = byX[j];
        if ((places[2 * b] - places[2 * a]) ** 2 + (places[2 * b + 1] - places[2 * a + 1]) ** 2 <= reach * reach) pairs.push(a, b);
      }
    }
    return pairs;
  }
}
