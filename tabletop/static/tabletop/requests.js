// Requests that end, whatever the network does.

/** Resolves to the whole answer, or to null if none came in time or `controller` cut it short. */
export async function request(url, { timeoutMs, controller = new AbortController(), ...options }) {
  const timer = setTimeout(() => controller.abort(), timeoutMs);
  try {
    const response = await fetch(url, { ...options, signal: controller.signal });
    const { ok, status, type, headers } = response;
    return { ok, status, type, headers, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** Names a write, so that the server can tell a second copy of it from a second write. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
