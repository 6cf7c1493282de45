// A federate of manetd rti, on a stock NATS client. The protocol is in docs/federation.md.

import { randomUUID } from "node:crypto";

/**
 * @typedef {{kind: string, time?: number, label?: string, interaction?: string, values?: Record<string, any>}} Callback
 * @typedef {{error?: {code: string, message: string}, callbacks: Callback[]}} Reply
 */

export class Federate {
  #key = randomUUID();
  #seq = 0;
  /** @type {Callback[]} */
  #callbacks = [];
  /** @type {NodeJS.Timeout | undefined} */
  #pinger;
  #nats;

  /** @param {import("@nats-io/transport-node").NatsConnection} nats */
  constructor(nats) {
    this.#nats = nats;
  }

  /**
   * NATS may lose a request or its reply. Repeating one is safe, as the RTI knows it by its seq.
   * @param {string} service
   * @param {object} fields
   * @returns {Promise<Reply>}
   */
  async #request(service, fields) {
    for (let tries = 1; ; tries++) {
      try {
        return (await this.#nats.request(`manet.rti.${service}`, JSON.stringify(fields), { timeout: 3000 })).json();
      } catch (error) {
        if (tries === 3) throw error;
      }
    }
  }

  /**
   * Calls a service other than batch, and again for as long as a receiver is behind.
   * @param {string} service
   * @param {object} fields
   */
  async call(service, fields = {}) {
    for (;;) {
      const reply = await this.#request(service, { ...fields, key: this.#key, seq: ++this.#seq });
      this.#callbacks = this.#callbacks.concat(reply.callbacks);
      if (!reply.error) return reply;
      if (reply.error.code !== "busy") throw new Error(`${service}: ${reply.error.message}`);
    }
  }

  /** @param {{federation: string, federate: string, lookahead: number, time?: number}} fields */
  async join(fields) {
    await this.#request("create", { federation: fields.federation }); // it may exist already
    await this.call("join", fields);
    this.#pinger = setInterval(() => this.#request("ping", { key: this.#key }).catch(() => {}), 2000).unref();
  }

  async resign() {
    clearInterval(this.#pinger);
    await this.call("resign");
  }

  /**
   * Returns the callbacks up to and including the next of a kind.
   * @param {string} kind
   */
  async until(kind) {
    for (;;) {
      const end = this.#callbacks.findIndex((callback) => callback.kind === kind);
      if (end >= 0) return this.#callbacks.splice(0, end + 1);
      await this.call("poll");
    }
  }
}
