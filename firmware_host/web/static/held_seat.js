// A seat that this device holds: its token, its latest view, and the touches that are sent for it.
import { ask, follow } from "./client.js";
import { $, say, useArtOf } from "./parts.js";
import { _ } from "./words.js";

/**
 * The cards that a seat is asked for.
 * @typedef {object} Lay
 * @property {"show" | "play"} command
 * @property {string} words
 * @property {Record<string, number>} cards how many of each may be picked
 * @property {number} fewest
 * @property {number} most
 * @property {string[]} alone cards that go with no other
 * @property {string[]} picked cards to start from
 */
/**
 * As seat_view.py makes it.
 * @typedef {{seat: number, name: string, step: string, seen: string, awaited: boolean, alone: boolean, hand?: string[], lay: Lay | null} & Record<string, any>} SeatView
 */

// All in milliseconds.
const TO_TAKE_IN = 350; // a touch that begins sooner after a change was meant for what was there before
const SILENCE = 5000;
const TO_REPORT = 3000; // well within the 15 s after which the table takes a phone to be away

let touchedAt = 0;
let sent = Promise.resolve();
let complaintEnds = 0;

const noteTheTouch = () => (touchedAt = performance.now());
for (const down of ["pointerdown", "keydown"]) addEventListener(down, (event) => event.repeat || noteTheTouch(), true);
addEventListener("click", ({ detail }) => detail === 0 && noteTheTouch(), true);

/** @param {string} words */
export function complain(words) {
  say($("complaint"), words);
  clearTimeout(complaintEnds);
  complaintEnds = setTimeout(() => say($("complaint"), ""), 4000);
}

const tooSoon = () => complain(_("The table had just moved on. Look again"));

export class HeldSeat {
  /** @type {SeatView | null} */
  view = null;
  #changedAt = 0;
  #noticedAt = 0;

  /** @param {string} token */
  constructor(token) {
    this.token = token;
  }

  /** @param {SeatView} view */
  take(view) {
    if (view.seen !== this.view?.seen) this.#changedAt = performance.now();
    this.view = view;
  }

  /**
   * The page has turned to this seat by itself, and for so long a touch may still be the last player's.
   * @param {number} milliseconds
   */
  takeNoTouchFor(milliseconds) {
    this.#noticedAt = performance.now() + milliseconds;
  }

  /** Whether the touch under way was meant for this seat. If not, the page says so. */
  isMeant() {
    if (touchedAt < this.#noticedAt) tooSoon();
    return touchedAt >= this.#noticedAt;
  }

  /**
   * Sends a touch, if it was meant for what is on show.
   * @param {string} path
   * @param {object} body
   * @returns {boolean} whether it was sent
   */
  move(path, body) {
    const isEarly = touchedAt < Math.max(this.#noticedAt, this.#changedAt + TO_TAKE_IN);
    const isOffline = !$("offline").hidden;
    if (isEarly) tooSoon();
    else if (isOffline) complain(_("That was not sent. Try again"));
    else this.send(path, { ...body, seen: this.view.seen });
    return !isEarly && !isOffline;
  }

  /** @param {string} command as the console has it, less the seat */
  command(command) {
    this.move("/api/seat", { command });
  }

  /**
   * One after another, and never twice: after a lost answer the player looks, and decides.
   * @param {string} path
   * @param {object} [body]
   * @param {string} [method]
   */
  send(path, body, method) {
    const asked = Date.now();
    sent = sent.then(async () => {
      const stale = Date.now() - asked > SILENCE;
      const { ok, said } = stale ? { said: { reason: _("That was not sent. Try again") } } : await ask(path, { credential: this.token, body, method });
      complain(ok ? "" : said.reason);
    });
  }
}

/** @param {{status: number, headers?: Headers}} answer to a request with a token */
export const hasNoSeat = ({ status, headers }) => status === 401 && !headers.has("retry-after");

/**
 * One stream serves them all, since a browser opens only six connections to the table.
 * It ends when one of the tokens has lost its seat.
 * @param {string[]} tokens
 * @param {(view: SeatView) => void} show
 * @param {AbortSignal} [until]
 */
export function followSeats(tokens, show, until) {
  const credential = tokens.join();
  let reportedAt = 0;
  // A stream stays open long after a phone has died, so the page answers it. A timer would be slowed in a hidden tab.
  const report = () => {
    if (Date.now() - reportedAt < TO_REPORT) return;
    reportedAt = Date.now();
    ask("/api/seat", { credential, method: "HEAD" });
  };
  const withItsArt = async (view) => {
    await useArtOf(view.table.game);
    if (!until?.aborted) show(view);
  };
  return follow("/api/seat/stream", withItsArt, { credential, silence: SILENCE, refused: hasNoSeat, onHeard: report, until });
}
