// The QR codes by which a phone joins: that of the table's own Wi-Fi, if it is on that, and a seat's.
import { el } from "./dom.js";
import { _ } from "./words.js";

/** @import { Invitation, WifiCode } from "./sent.d.ts" */

/** Whether another device could open it. @param {Invitation} invitation */
export const isForOthers = ({ address }) => new URL(address).hostname !== "127.0.0.1";

/** @type {(rows: string[], label: string) => HTMLElement} */
function drawn(rows, label) {
  const dark = rows.flatMap((row, y) => [...row].map((module, x) => (module === "#" ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = `-3 -3 ${rows.length + 6} ${rows.length + 6}`;
  return el("svg", { class: "code", viewBox, role: "img", "aria-label": label }, el("path", { d: dark.join("") }));
}

/** @param {Pick<Invitation, "address" | "rows"> & { network?: string }} invitation */
export const code = ({ address, rows, network }) => [
  drawn(rows, _("The code to scan")),
  el("p", { class: "address" }, address),
  network && el("p", { class: "address" }, _("On the Wi-Fi “{name}”", { name: network })),
];

/** @param {WifiCode} wifi */
export const wifiCode = ({ name, password, rows }) => [
  drawn(rows, _("The Wi-Fi's code")),
  el("p", { class: "wifi-words" }, name),
  el("p", { class: "wifi-words" }, _("Password: {password}", { password })),
];

/** @param {WifiCode} wifi */
export const wifiStep = (wifi) => [
  el("h2", {}, _("1. Scan to join the Wi-Fi")),
  wifiCode(wifi),
  el("p", { class: "stay" }, _("This Wi-Fi has no internet. If your phone asks, choose to stay connected.")),
];

/** The heading of the seat's code. @param {Pick<Invitation, "wifi">} invitation */
export const seatStep = ({ wifi }) => (wifi ? _("2. Scan to take a seat") : _("Scan to take a seat"));
