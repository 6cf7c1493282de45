// Takes over node 2, drives it to and fro between the villages, and posts a letter before each trip.

import { Federate } from "./federate.js";

const distance = 1000; // metres
const speed = 10; // metres a second
const tripTime = distance / speed;
const lookahead = 1;

/**
 * Returns the letters as they arrive.
 * @param {import("@nats-io/transport-node").NatsConnection} nats
 * @param {number} trips
 */
export async function deliverLetters(nats, trips) {
  const courier = new Federate(nats);
  // Joining a lookahead before 0 lets it send at 0.
  await courier.join({ federation: "manet", federate: "courier", lookahead, time: -lookahead });
  await courier.call("publish", { class: "Node", attributes: ["Position"] });
  await courier.call("publish", { interaction: "Send" });
  await courier.call("subscribe", { interaction: "Outcome.Delivered" });

  // By the time that it announces the start, manet has registered its nodes.
  await courier.until("announced");
  await courier.call("acquire", { object: "node2", attributes: ["Position"] });
  await courier.until("acquired");
  await courier.call("achieve", { label: "start" });
  await courier.until("synchronised");

  const letters = [];
  for (let trip = 0; trip < trips; trip++) {
    const time = trip * tripTime;
    const [from, to] = trip % 2 === 0 ? [0, 1] : [1, 0];
    await courier.call("update", { object: "node2", time, values: { Position: { x: from * distance, y: 0, vx: (to - from) * speed } } });
    await courier.call("send", { interaction: "Send", time, values: { From: from, To: to, Route: [from, 2, to], Bytes: 500, Payload: `letter ${trip + 1}` } });
    await courier.call("advance", { time: time + tripTime - lookahead });
    for (const { kind, values } of await courier.until("granted")) {
      if (kind === "received" && values) letters.push(values);
    }
  }
  await courier.resign();
  return letters;
}
