// The code on the table's page, with this computer's other addresses, and help for phones that cannot join.
import { code, isForOthers, seatStep, wifiStep } from "./code.js";
import { $, el, fill, say } from "./dom.js";
import { _ } from "./words.js";

/** @import { Invitation } from "./sent.d.ts" */

const isOnATv = location.pathname === "/watch";
let picked = ""; // one of the other addresses
/** Undefined until the button is used. @type {boolean | undefined} */
let wantsHelp;

/** @type {(invitation: Invitation, onChange: () => void) => void} */
export function showTheCode(invitation, onChange) {
  const { others, advice } = invitation;
  const codes = [invitation, ...others];
  const at = Math.max(0, codes.findIndex(({ address }) => address === picked));
  const isHelping = Boolean(advice?.causes.length) && (wantsHelp ?? Boolean(advice?.nobody_came));

  /** @type {(words: string, change: () => void, attributes: Record<string, string>) => HTMLElement} */
  const button = (words, change, attributes) => {
    const click = () => {
      change();
      showTheCode(invitation, onChange);
    };
    return el("button", { ...attributes, click }, words);
  };
  const addresses = () =>
    codes.map(({ address }, each) =>
      button(new URL(address).hostname, () => (picked = address), { class: "plain", "aria-pressed": `${each === at}` })
    );
  const wifi = at === 0 ? invitation.wifi : null;
  const draw = (heading = "") => [
    el("div", {}, heading && el("h2", {}, heading), (isForOthers(invitation) || !advice) && code(codes[at])),
    el(
      "div",
      { class: "joining-help" },
      others.length > 0 && el("p", {}, _("If it does not open, try another address:")),
      others.length > 0 && el("div", { class: "addresses" }, addresses()),
      el("p", { class: "notice", role: "status" }, advice?.warning),
      !isOnATv && Boolean(advice?.causes.length) &&
        button(_("A phone cannot join?"), () => (wantsHelp = !isHelping), {
          class: "why",
          "aria-expanded": `${isHelping}`,
        }),
      isHelping && el("ul", {}, advice?.causes.map((cause) => el("li", {}, cause))),
    ),
  ];
  const facts = { invitation, at, isHelping };
  fill($("code"), facts, () => draw());
  fill($("code-by-the-seats"), facts, () => isForOthers(invitation) && draw(wifi ? seatStep({ wifi }) : ""));
  fill($("wifi-step"), wifi, () => wifi && wifiStep(wifi));
  say($("seat-step"), seatStep({ wifi }));
  $("table").classList.toggle("with-wifi", Boolean(wifi));
  $("invitation").classList.toggle("helping", isHelping);
  onChange();
}
