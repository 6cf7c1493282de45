// Starts an RTI and manet's federate, runs the courier beside them, and checks what it hears.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { connect } from "@nats-io/transport-node";
import { deliverLetters } from "./courier.js";

const rti = spawn("./manetd", ["rti", "--listen", "127.0.0.1:0"], { stdio: ["ignore", "inherit", "pipe"] });
process.on("exit", () => rti.kill());
const [greeting] = await once(createInterface(rti.stderr), "line");
const address = greeting.split(" ").pop();

const manet = spawn("./manetd", ["federate", "villages.toml", "--rti", address, "--summary"], { stdio: "inherit" });
process.on("exit", () => manet.kill());
const ended = once(manet, "exit");

const nats = await connect({ servers: address, token: process.env.MANET_SECRET });
const letters = await deliverLetters(nats, 3);
await nats.close();
assert.deepEqual(await ended, [0, null]);
rti.kill();

assert.equal(letters.length, 3);
for (const { Payload, From, To, Sent, Time } of letters) {
  console.log(`${Payload}, posted in village ${From} at ${Sent} s, reached village ${To} at ${Time.toFixed(3)} s`);
  // The mule comes within 100 m after 90 s, and 500 bytes take 2 ms at 2 Mbit/s.
  assert.ok(Math.abs(Time - Sent - 90.002) < 1e-6);
}
