// Posts writes one at a time, so that they arrive in order. Each must be safe to repeat.
import { request } from "./requests.js";

const RETRY_MS = 700;
const LONGEST_TIMEOUT_MS = 20_000;
const TRY_AGAIN = [408, 502, 503, 504];
const AGAINST_THE_RULES = [400, 409];

export class Outbox {
  /** `onStall` hears whether the first in line is having to be sent again. */
  constructor({ timeoutMs, giveUpMs = Infinity, onStall = () => {} }) {
    Object.assign(this, { timeoutMs, giveUpMs, onStall, waiting: [], isStalled: false });
  }

  /** Resolves to the answer, or to null if there will be none. */
  post(url, { body, headers = {} }) {
    // htmx lists the headers that it has no value for, too.
    headers = Object.entries(headers).filter(([, value]) => value !== null);
    return new Promise((resolve) => {
      if (this.waiting.push({ url, body, headers, resolve }) === 1) this.drain();
    });
  }

  /** The network is back, and an attempt made without it might hang until it times out. */
  retryNow() {
    if (this.isStalled) this.attempt.abort();
  }

  async drain() {
    while (this.waiting.length) {
      const answer = await this.deliver(this.waiting[0]);
      // The rest may count on a write that was lost: Check must not go without its dial.
      const wasHeard = answer?.ok || AGAINST_THE_RULES.includes(answer?.status);
      const [first, ...dropped] = this.waiting.splice(0, wasHeard ? 1 : Infinity);
      this.setStalled(false);
      first.resolve(answer);
      for (const { resolve } of dropped) resolve(null);
    }
  }

  async deliver({ url, body, headers }) {
    const giveUpAt = Date.now() + this.giveUpMs;
    for (let tries = 1; ; tries++) {
      const controller = (this.attempt = new AbortController());
      const timeoutMs = Math.min(this.timeoutMs * tries, LONGEST_TIMEOUT_MS);
      const answer = await request(url, { method: "POST", body, headers, timeoutMs, controller });
      if (answer && !TRY_AGAIN.includes(answer.status)) return answer;
      this.setStalled(true);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      if (Date.now() >= giveUpAt) return answer;
    }
  }

  setStalled(isStalled) {
    if (isStalled !== this.isStalled) this.onStall((this.isStalled = isStalled));
  }
}
