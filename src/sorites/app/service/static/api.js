import { LIMITS } from "./limits.js";
import { failure } from "./messages.js";

export const megabytes = (bytes) => `${(bytes / 1e6).toLocaleString("en", { maximumSignificantDigits: 3 })} MB`;

// Each request takes back the one before it, whose reply is then null.
export function channel(path) {
  let latest = new AbortController();
  const send = async (body) => {
    latest.abort();
    const { signal } = (latest = new AbortController());
    const reply = await post(path, body, signal);
    return signal.aborted ? null : reply;
  };
  return { send, outdate: () => latest.abort() };
}

// Returns the reply's JSON, `{ file }` for any other kind of reply, or a failure. It never throws.
export async function post(path, fields, signal) {
  const body = new Blob([JSON.stringify(fields)], { type: "application/json" });
  // A server that stops reading half way may look as if it had gone, so the size is checked here first.
  if (body.size > LIMITS.upload) return failure(`together, this is more than the ${megabytes(LIMITS.upload)} that the server takes`);
  try {
    const response = await fetch(path, { method: "POST", body, signal });
    if (![200, 422, 429].includes(response.status)) return failure(`the server failed, with HTTP ${response.status}`);
    return response.headers.get("Content-Type") === "application/json" ? await response.json() : { file: await response.blob() };
  } catch {
    return failure("the server cannot be reached, and may have been stopped");
  }
}
