// The line to the table: streams that mend themselves, and requests that give up.
import { $ } from "./parts.js";
import { _, inTheChosenLanguage, speak } from "./words.js";

const RETRY = 1000; // milliseconds, as are the rest
const TO_ANSWER = 6000;
const ON_PURPOSE = new DOMException("", "AbortError");

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const bearing = (credential) => (credential ? { authorization: `Bearer ${credential}` } : {});

// Gives the status, which is 0 if no answer came, with the answer's JSON.
export async function ask(path, { credential, body, method = body ? "POST" : "GET", patience = TO_ANSWER, headers } = {}) {
  try {
    const sent = body instanceof Blob ? body : body && JSON.stringify(body);
    const answer = await fetch(inTheChosenLanguage(path), { method, headers: { ...bearing(credential), ...headers }, body: sent, signal: AbortSignal.timeout(patience) });
    const isJson = method !== "HEAD" && answer.headers.get("content-type") === "application/json";
    const said = isJson ? await answer.json() : answer.ok ? await answer.blob() : { reason: await answer.text() };
    return { status: answer.status, ok: answer.ok, said, headers: answer.headers };
  } catch {
    return { status: 0, ok: false, said: { reason: _("No answer came from the table. Look before you try again") } };
  }
}

// A connection can die without closing, so one that misses its heartbeat is dropped. EventSource could not
// see that, nor send a token. It ends only if `refused` says so of an answer, or the signal `until` is aborted.
export async function follow(path, show, { credential, silence = 20000, refused = () => false, onHeard = () => {}, until } = {}) {
  let line = null;
  let heardAt = 0;
  const heard = () => {
    heardAt = Date.now();
    onHeard();
  };
  const dropIfSilent = () => Date.now() - heardAt > silence && line.abort();
  const watch = setInterval(dropIfSilent, 500);
  // A phone that was locked has had its timers stopped, and must not be trusted until it has heard again.
  document.addEventListener("visibilitychange", dropIfSilent);
  const askAgain = () => line.abort(ON_PURPOSE);
  addEventListener("languagechosen", askAgain);
  until?.addEventListener("abort", askAgain);
  while (!until?.aborted) {
    [line, heardAt] = [new AbortController(), Date.now()];
    const began = Date.now();
    try {
      const answer = await fetch(inTheChosenLanguage(path), { headers: bearing(credential), signal: line.signal });
      if (!answer.ok && refused(answer)) break;
      if (answer.ok) await speak(answer.headers.get("content-language"));
      if (answer.ok) await read(answer, heard, show);
      // The table ends a stream when a seat is left or the language changes, which is no loss of touch.
      if (answer.ok && Date.now() - began > RETRY) continue;
    } catch (error) {
      if (!["TypeError", "AbortError", "TimeoutError"].includes(error.name)) reportError(error);
    }
    if (line.signal.reason === ON_PURPOSE) continue;
    line.abort();
    inTouch(false);
    await pause(RETRY);
  }
  clearInterval(watch);
  removeEventListener("languagechosen", askAgain);
  document.removeEventListener("visibilitychange", dropIfSilent);
  inTouch(true);
}

export function inTouch(is) {
  $("offline").hidden = is;
  document.body.classList.toggle("out-of-touch", !is);
}

async function read(answer, heard, show) {
  const reader = answer.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    heard();
    const events = (unfinished + piece.value).split("\n\n");
    unfinished = events.pop();
    for (const event of events.filter((each) => each.startsWith("data: "))) {
      await show(JSON.parse(event.slice(6)));
      inTouch(true);
    }
  }
}

// A key comes after the # of the address. It is kept, and taken out of the address bar, where others could read it.
export function keyFor(name) {
  const given = location.hash.slice(1);
  if (given) {
    localStorage.setItem(name, given);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return localStorage.getItem(name) ?? "";
}
