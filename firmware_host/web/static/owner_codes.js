// On the owner's page: the codes for the players, as they are now and as they are printed.
/** @import { Invitation, OwnersView } from "./sent.d.ts" */
import { code, isForOthers, seatStep, wifiStep } from "./code.js";
import { $, el, fill, say } from "./dom.js";

/** @param {Invitation} invitation */
const steps = (invitation) =>
  el(
    "div",
    { class: "steps" },
    invitation.wifi && el("div", {}, wifiStep(invitation.wifi)),
    el("div", {}, el("h2", {}, seatStep(invitation)), code(invitation)),
  );

/** @type {(invitation: Invitation, use: string) => HTMLElement} */
const sheet = (invitation, use) =>
  el("section", {}, el("h1", {}, "Liar's Table"), steps(invitation), use && el("p", { class: "use" }, use));

/**
 * A card is printed at home and used elsewhere, so one is always for the table's own Wi-Fi.
 * Each network has a sheet to itself, so that a player never sees a code that does not work.
 * @param {OwnersView} view
 */
export function showTheCodes({ invitation, wifi }) {
  const card = wifi?.state === "no radio" ? undefined : wifi?.card;
  const isAtHome = !invitation.wifi && isForOthers(invitation);
  fill($("code"), invitation, steps);
  fill($("sheets"), [invitation, card], () =>
    card
      ? [
        sheet(card, "Put this sheet out where the table makes its own Wi-Fi, as at a friend's house."),
        isAtHome && sheet(invitation, "Put this sheet out at home, on the network where it was printed."),
      ]
      : sheet(invitation, ""));
  const forATv = invitation.address.replace("/join#", "/#key=");
  say($("for-a-tv"), forATv);
  $("for-a-tv").setAttribute("href", forATv);
  $("two-sheets").hidden = !(card && isAtHome);
}

$("print").onclick = () => print();
