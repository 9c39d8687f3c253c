// Keeps the page current: by a stream while that delivers, and by polling while it does not.
import { show, table } from "./regions.js";
import { request } from "./requests.js";
import { isOffline, setOffline } from "./toasts.js";

const SILENCE_MS = 11_000; // The server speaks at least every five seconds.
const FIRST_EVENT_MS = 1_500;
const REOPEN_MS = 3_000;
const POLL_MS = 700;
const POLL_TIMEOUT_MS = 1_500;
const PING_MS = 12_000;

const live = table.dataset.live;
const deferred = new Map(); // Pictures that are waiting for the network, and their addresses.
let watchdog;
let stream = null;
let openedAt = 0;
let heardAt = 0; // From the current stream.
let answeredAt = performance.now(); // By any means.
let pingedAt = 0;
let tickedAt = Date.now();
let fingerprint = "";
let hasPatientPoll = false;

export function connect() {
  openStream();
  watchdog = setInterval(watch, POLL_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("pagehide", closeStream);
}

export const isStreaming = () => heardAt > 0 && performance.now() - heardAt < SILENCE_MS;

/** Asks for the whole screen. With `ifChanged`, the server may answer that the last one stands. */
export async function poll({ ifChanged = false } = {}) {
  // Hung requests must not use up the browser's six connections, yet a slow link needs time:
  // so one poll at a time is patient, and the rest give up soon.
  const isPatient = !hasPatientPoll;
  hasPatientPoll = true;
  const answer = await request(`${live}poll`, {
    cache: "no-store",
    headers: ifChanged ? { "X-Have": fingerprint } : {},
    timeoutMs: isPatient ? SILENCE_MS : POLL_TIMEOUT_MS,
  });
  if (isPatient) hasPatientPoll = false;
  if (accept(answer) && show(answer.text)) fingerprint = answer.headers.get("X-Have");
}

function accept(answer) {
  if (!answer) return false; // The watchdog will ask again.
  if (["no_seat", "no_table", "table_lost"].includes(answer.headers.get("X-Refusal"))) leave();
  if (answer.ok) setAnswered();
  else heardAt = 0;
  return answer.ok;
}

/** The seat or the table has gone. The page at this address says which, and what to do. */
function leave() {
  clearInterval(watchdog);
  closeStream();
  location.replace("?unseated");
}

function setAnswered() {
  answeredAt = performance.now();
  if (isOffline()) document.dispatchEvent(new Event("reconnected"));
  setOffline(false);
  for (const [picture, address] of deferred) picture.src = address;
  deferred.clear();
}

/** Pictures cut off mid-download would hold all six connections, with no timeout. */
function deferPictures() {
  for (const picture of table.querySelectorAll("img[src]")) {
    if (picture.complete) continue;
    deferred.set(picture, picture.getAttribute("src"));
    picture.removeAttribute("src");
  }
}

function watch() {
  const [now, slept] = [performance.now(), Date.now() - tickedAt > 5_000];
  tickedAt = Date.now();
  if (document.hidden) return;
  if (slept) return wake();
  if (isStreaming()) {
    if (now - pingedAt > PING_MS) ping();
    return;
  }
  if (now - openedAt > FIRST_EVENT_MS || !stream) poll({ ifChanged: true });
  if (now - openedAt > (stream ? SILENCE_MS : REOPEN_MS)) openStream();
  setOffline(now - answeredAt >= REOPEN_MS);
  if (isOffline()) deferPictures();
}

function ping() {
  pingedAt = performance.now();
  request(`${live}ping`, { method: "POST", timeoutMs: PING_MS }).then(accept);
}

/** A hidden tab gives up its stream, since a browser allows only six for a site. */
function wake() {
  if (document.hidden) return closeStream();
  answeredAt = performance.now();
  openStream();
  poll();
}

function openStream() {
  closeStream();
  openedAt = pingedAt = performance.now();
  stream = new EventSource(`${live}stream?pings`);
  stream.onerror = closeStream;
  stream.addEventListener("unseated", leave);
  stream.onmessage = ({ data }) => {
    [heardAt, fingerprint] = [performance.now(), ""];
    setAnswered();
    // Each event builds on the last, so after skipping one the page needs a whole screen.
    if (!show(data)) poll();
  };
}

function closeStream() {
  stream?.close();
  [stream, heardAt] = [null, 0];
}
