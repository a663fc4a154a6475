// On the owner's page: what was found of a part, with the cause of a fault and the next step.
/** @import { Finding } from "./sent.d.ts" */
import { el, sentence } from "./dom.js";

const STATES = { ok: "In order", untested: "Not tested", warning: "Warning", fail: "Fault" };

/** @param {Finding} found */
export function finding({ status, part, where, fact, cause, next_step }) {
  const state = el("span", { class: "unseen" }, `${STATES[status]}. `);
  return el(
    "li",
    {},
    el("p", { class: status }, state, el("b", {}, `${part}: ${fact}`)),
    el("small", {}, where),
    cause && el("p", {}, withCode(`Likely cause: ${cause}.`)),
    next_step && el("p", {}, withCode(`Next: ${next_step}.`)),
    next_step?.includes("`") && el("small", {}, "Type commands in a terminal on the table's computer."),
  );
}

/** @param {string} words in which commands stand between backticks */
const withCode = (words) => words.split("`").map((piece, at) => (at % 2 ? el("code", {}, piece) : piece));

/** @param {Finding} found */
export const isTrouble = ({ status }) => status === "fail" || status === "warning";

/**
 * Such as "1 fault, 7 in order".
 * @param {Finding[]} all
 */
export function tally(all) {
  /** @type {(status: Finding["status"], one: string, many?: string) => string} */
  const counted = (status, one, many = one) => {
    const count = all.filter((each) => each.status === status).length;
    return count ? `${count} ${count > 1 ? many : one}` : "";
  };
  const counts = [
    counted("fail", "fault", "faults"),
    counted("warning", "warning", "warnings"),
    counted("ok", "in order"),
    counted("untested", "not tested"),
  ];
  return sentence(counts.filter(Boolean).join(", ") || "nothing was found");
}
