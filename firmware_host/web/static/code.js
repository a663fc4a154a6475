// The QR code by which a phone joins.
import { el } from "./dom.js";
import { _ } from "./words.js";

/** @import { Invitation } from "./sent.d.ts" */

/** Whether another device could open it. @param {Invitation} invitation */
export const isForOthers = ({ address }) => new URL(address).hostname !== "127.0.0.1";

/** @param {Pick<Invitation, "address" | "rows">} invitation */
export function code({ address, rows }) {
  const dark = rows.flatMap((row, y) => [...row].map((module, x) => (module === "#" ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = `-3 -3 ${rows.length + 6} ${rows.length + 6}`;
  return [
    el(
      "svg",
      { class: "code", viewBox, role: "img", "aria-label": _("The code to scan") },
      el("path", { d: dark.join("") }),
    ),
    el("p", { class: "address" }, address),
  ];
}
