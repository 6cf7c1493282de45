// Follows the packets of one flow through the recording.

/* global Sight, countPassing, formatTime */
/* exported Journeys */

/**
 * @typedef {{number: number, made: number, flights: number[]}} Journey
 * @typedef {{hops: [Stop, Stop][], reached: Stop[], goal?: Stop, text: string}} Trail what is drawn of a journey, and said
 */

class Journeys {
  /**
   * @param {Recording} recording
   * @param {number} flow
   */
  constructor(recording, flow) {
    this.recording = recording;
    this.index = flow;
    this.flow = recording.data.flows[flow];
    /** @type {Map<number, Journey>} */
    this.byNumber = new Map();
    for (let i = 0; !this.flow.route && i < recording.sights.length; i++) {
      if (recording.packets[4 * i] !== flow) continue;
      const number = recording.packets[4 * i + 1];
      if (!this.byNumber.get(number)?.flights.push(i)) this.byNumber.set(number, { number, made: recording.made(i), flights: [i] });
    }
    // Drops are sampled apart from hops, so one alone may be of a packet whose hops are left out.
    for (const { number, flights } of this.byNumber.values()) {
      if (flights.every((i) => recording.sights[i] === Sight.drop) && !recording.data.allHops && !recording.data.carries) this.byNumber.delete(number);
    }
    this.all = [...this.byNumber.values()].sort((a, b) => a.made - b.made);
  }

  /**
   * Returns the flow's fixed route, or else the trail of a packet: that of a number, or the latest.
   * @param {Moment} now
   * @param {number} number
   * @returns {Trail}
   */
  trail(now, number) {
    const { recording, all } = this;
    const { route } = this.flow;
    if (route) {
      const stops = route.flatMap((id) => recording.router(id, now) ?? []);
      return { hops: stops.slice(1).map((to, i) => [stops[i], to]), reached: [], text: this.names(route) };
    }
    const journey = this.byNumber.get(number) ?? all[Math.max(countPassing(all.length, (i) => all[i].made <= now.time) - 1, 0)];
    if (!journey) return { hops: [], reached: [], text: recording.data.allHops ? "No packet of this flow left its source." : "No packet of this flow is in the sample." };
    const moves = journey.flights.filter((i) => recording.sights[i] !== Sight.drop);
    const inLine = moves.every((flight, i) =>
      recording.sights[flight] === Sight.data && (!i || this.id(flight, 0) === this.id(moves[i - 1], 1)));
    return inLine && !recording.data.carries ? this.route(journey, moves, now) : this.copies(journey, now);
  }

  /**
   * Returns the whole way of a packet that was not copied.
   * @param {Journey} journey
   * @param {number[]} moves
   * @param {Moment} now
   * @returns {Trail}
   */
  route({ made, flights }, moves, now) {
    const { recording } = this;
    const ids = [this.id(flights[0], 0), ...moves.map((i) => this.id(i, 1))];
    const drop = flights.find((i) => recording.reasons[i]);
    let text = `${this.names(ids)}${ids.at(-1) === this.flow.to ? "" : " and no further"}, for the packet made at ${this.time(made)}.`;
    if (moves.length) text += ` Its first hop began at ${this.time(recording.leaves(moves[0]))}.`;
    if (drop !== undefined) text += ` ${this.dropped(drop)}`;
    return { hops: moves.map((i) => [recording.stop(i, 0, now), recording.stop(i, 1, now)]), reached: [], text };
  }

  /**
   * Returns what has become of a packet's copies by the time on the clock.
   * @param {Journey} journey
   * @param {Moment} now
   * @returns {Trail}
   */
  copies({ made, flights }, now) {
    const { recording } = this;
    const { carries } = recording.data;
    const [clock] = recording.readingAt(now.time);
    const goal = recording.router(this.flow.to, now);
    if (clock < made) return { hops: [], reached: [], goal, text: `The packet is made at ${this.time(made)}.` };
    const past = flights.filter((i) => recording.arrives(i) <= clock).sort((a, b) => recording.arrives(a) - recording.arrives(b));
    /** The routers that got a copy and have not dropped it, by ID. */
    const reached = new Map([[this.id(flights[0], 0), recording.stop(flights[0], 0, now)]]);
    let dropped = 0;
    for (const i of past) {
      if (recording.sights[i] === Sight.drop) dropped += Number(reached.delete(this.id(i, 0)));
      else if (this.id(i, 1) !== this.flow.to) reached.set(this.id(i, 1), recording.stop(i, 1, now));
    }
    const [transfers, broadcasts] = [Sight.data, Sight.broadcast].map((sight) => past.filter((i) => recording.sights[i] === sight));
    const counts = carries ? `Copies held: ${reached.size}; transfers: ${transfers.length}; copies dropped: ${dropped}`
      : `Hops so far: ${transfers.length}; broadcasts: ${broadcasts.length}`;
    const arrival = transfers.find((i) => this.id(i, 1) === this.flow.to);
    const drop = past.find((i) => recording.reasons[i]);
    let text = `The packet made at ${this.time(made)}. ${counts}.`;
    if (arrival !== undefined) text += ` It arrived at ${this.time(recording.arrives(arrival))}.`;
    if (drop !== undefined) text += ` ${this.dropped(drop)}`;
    // Where nodes carry, the ends of an old transfer are far apart by now, and a line between them would mislead.
    const drawn = carries ? [] : transfers;
    return { hops: drawn.map((i) => [recording.stop(i, 0, now), recording.stop(i, 1, now)]), reached: [...reached.values()], goal, text };
  }

  /** @param {number} flight */
  dropped(flight) {
    const { recording } = this;
    return `It was dropped at ${this.time(recording.leaves(flight))} (${recording.data.causes[recording.reasons[flight] - 1]}).`;
  }

  /**
   * @param {number} flight
   * @param {0 | 1} end
   */
  id(flight, end) { return this.recording.packets[4 * flight + 2 + end]; }

  /** @param {number[]} ids */
  names(ids) { return ids.map((id) => this.recording.name(id)).join(" → "); }

  /** @param {number} time */
  time(time) { return `${formatTime(Number(time.toFixed(3)))} ${this.recording.data.timeUnit}`; }
}
