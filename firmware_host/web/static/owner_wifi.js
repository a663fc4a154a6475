// On the owner's page: the network that the table is on, and moving it to another.
/** @import { ListedNetwork, WifiOrdered, WifiView } from "./sent.d.ts" */
import { wifiCode } from "./code.js";
import { $, el, fill, input, say } from "./dom.js";
import { lookUp, request } from "./owner_line.js";
import { clear, tell } from "./owner_outcomes.js";

const PHONES = "Phones must follow it and scan the table's code again. They can then take their seats back.";

/** @type {WifiView} */
let wifi;
/** What to tell once the table has done as it was asked. @type {{ control: HTMLElement, news: string } | null} */
let awaited = null;
let isSending = false;
let hasAskedForTheCountries = false;

/** @param {WifiView | null} next */
export function showWifi(next) {
  $("wifi").hidden = !next;
  if (!next) return;
  if (next.country && next.country !== wifi?.country) input("country").value = next.country;
  wifi = next;
  say($("wifi-now"), whereItIs());
  fill(
    $("wifi-troubles"),
    [wifi.trouble, ...wifi.notes].filter(Boolean),
    (all) => all.map((words) => el("p", { class: "warning" }, words)),
  );
  fill($("networks"), [wifi.networks, wifi.state, wifi.name], () => wifi.networks.map(rowFor));
  $("wifi-controls").hidden = wifi.state === "no radio";
  $("use-own").hidden = wifi.state === "own" && wifi.stays_on_own;
  say($("use-own"), wifi.state === "own" ? "Stay on it" : "Use its own Wi-Fi");
  $("no-country").hidden = Boolean(wifi.country);
  if (!hasAskedForTheCountries) listTheCountries();
  if (awaited && !wifi.busy) {
    if (wifi.trouble) tell(awaited.control, "failed", wifi.trouble);
    else tell(awaited.control, "done", awaited.news);
    awaited = null;
  }
}

function whereItIs() {
  const lasting = wifi.stays_on_own
    ? "It stays there until you join another."
    : "While no device is on it, the table looks for a network that it knows.";
  return {
    own: `The table is on its own Wi-Fi, “${wifi.name}”, which has no internet. ${lasting}`,
    joined: `The table is on the Wi-Fi “${wifi.name}”.`,
    cable: "The table is on a network by cable.",
    moving: `The table is moving to “${wifi.name}”…`,
    looking: "The table is looking for a Wi-Fi that it knows.",
    "no radio": "This Pi has no Wi-Fi radio. For Wi-Fi, plug in a Wi-Fi stick.",
  }[wifi.state];
}

/** @param {ListedNetwork} network */
function rowFor({ name, nearby, known, may_forget }) {
  const isOnIt = wifi.state === "joined" && wifi.name === name;
  const isMissed = !nearby && !isOnIt && wifi.networks.some((each) => each.nearby); // or it has not looked
  const facts = [isOnIt && "in use", known && "known", isMissed && "not seen nearby"].filter(Boolean);
  /** @type {(event: { currentTarget: HTMLElement }) => void} */
  const forget = ({ currentTarget }) => {
    const act = () =>
      send($("scan"), { do: "forget", name }, `The table has forgotten “${name}”`, isOnIt && onItsOwn());
    if (!isOnIt) return void (confirm(`Forget “${name}” and its password?`) && act());
    const what = `The table will leave “${name}”. It joins another that it knows, or else makes its own Wi-Fi.`;
    warnFirst(currentTarget, what, onItsOwn(), "Forget it", act);
  };
  return el(
    "li",
    {},
    el(
      "div",
      { class: "row" },
      el(
        "button",
        { class: "plain network", disabled: isOnIt && "", click: () => openTheForm(name, known) },
        el("bdi", {}, name),
        facts.length > 0 && el("small", {}, facts.join(", ")),
      ),
      may_forget && el("button", { class: "plain", "aria-label": `Forget ${name}`, click: forget }, "Forget"),
    ),
  );
}

/** @type {(address: string) => HTMLElement} */
const link = (address) => el("a", { href: address, target: "_blank" }, address);

const otherWays = () =>
  el(
    "p",
    {},
    "If that does not open, pick “Owner's page” in a panel's menu. Or shut the table down, " +
      "and read liars-table-address.txt on its SD card. Keep these addresses from the players.",
  );

/** How to find this page again. */
const onTheNewNetwork = () => [
  el("p", {}, "To find this page again, put this device on that Wi-Fi too, and open ", link(wifi.by_name)),
  otherWays(),
  el(
    "p",
    {},
    "If the password is wrong, the table is back where it is now within a couple of minutes. " +
      "Leave this page open, and go back to this network: it will then say what went wrong. " +
      "If no device opens the table's pages there within ten minutes, it goes back to its own Wi-Fi.",
  ),
];

const onItsOwn = (own = wifi.card.wifi) => [
  el("p", {}, "To find this page on the table's own Wi-Fi, join that, and open ", link(wifi.on_its_own)),
  el("div", {}, own && wifiCode(own)),
  otherWays(),
];

/**
 * @param {HTMLElement} control
 * @param {string} what will happen
 * @param {HTMLElement[]} wayBack
 * @param {string} verb
 * @param {() => unknown} click
 */
function warnFirst(control, what, wayBack, verb, click) {
  tell(control, "warning", `${what} ${PHONES}`, [...wayBack, el("button", { class: "go", click }, verb)]);
}

/**
 * A second press sends nothing, since its refusal would take the way back off the page.
 * @param {HTMLElement} control
 * @param {{ do: string } & Record<string, unknown>} body
 * @returns {Promise<WifiOrdered | null>}
 */
async function order(control, body) {
  if (isSending || awaited) return null;
  isSending = true;
  /** @type {WifiOrdered | null} */
  const ordered = await request(control, "/wifi", { body });
  isSending = false;
  return ordered;
}

/**
 * @param {HTMLElement} control
 * @param {{ do: string } & Record<string, unknown>} body
 * @param {string} news
 * @param {HTMLElement[] | false} [wayBack] if this page will lose the table. It stays on show
 */
async function send(control, body, news, wayBack = false) {
  if (!(await order(control, body))) return false;
  awaited = { control, news };
  tell(control, "working", wayBack ? "The table is moving, and this page may lose it" : "One moment…", wayBack || []);
  return true;
}

/** @type {(name: string, isKnown: boolean) => void} */
function openTheForm(name, isKnown) {
  clear();
  $("joining").hidden = false;
  [input("network-name").value, input("network-password").value] = [name, ""];
  say($("password-hint"), `Leave it empty ${isKnown ? "to use the one that the table has" : "if there is none"}.`);
  fill($("before-joining"), wifi.by_name, () => [
    el("p", { class: "warning" }, `The table will move to that Wi-Fi. ${PHONES}`),
    onTheNewNetwork(),
  ]);
  $(name ? "network-password" : "network-name").focus();
}

function closeTheForm() {
  $("joining").hidden = true;
  input("network-password").value = "";
}

async function listTheCountries() {
  hasAskedForTheCountries = true;
  /** @type {Record<string, string> | null} */
  const names = await lookUp("/countries");
  if (!names) return void (hasAskedForTheCountries = false);
  const regions = navigator.languages.map((tag) => tag.match(/-([A-Z]{2})\b/i)?.[1].toUpperCase() ?? "");
  const sorted = Object.entries(names).sort(([, one], [, other]) => one.localeCompare(other, "en"));
  $("country").append(...sorted.map(([code, name]) => el("option", { value: code }, name)));
  input("country").value = wifi.country || (regions.find((code) => code in names) ?? "");
}

$("joining").onsubmit = async (event) => {
  event.preventDefault();
  const [name, password] = [input("network-name").value, input("network-password").value];
  if (await send($("scan"), { do: "join", name, password }, `The table is on “${name}”`, onTheNewNetwork())) {
    closeTheForm();
  }
};
$("not-joining").onclick = () => {
  closeTheForm();
  $("by-name").focus();
};
$("show-password").onclick = () => {
  const isHidden = input("network-password").type === "password";
  input("network-password").type = isHidden ? "text" : "password";
  $("show-password").setAttribute("aria-pressed", `${isHidden}`);
};
$("by-name").onclick = () => openTheForm("", false);
$("scan").onclick = () => send($("scan"), { do: "scan" }, "The list is up to date");
$("use-own").onclick = () => {
  const isThere = wifi.state === "own";
  const act = () => send($("own-password"), { do: "own" }, "The table stays on its own Wi-Fi", !isThere && onItsOwn());
  if (isThere) return void act();
  const what = "The table will make its own Wi-Fi, which has no internet, and stay there until you join another.";
  warnFirst($("use-own"), what, onItsOwn(), "Move the table", act);
};
$("own-password").onclick = async () => {
  const control = $("own-password");
  const lost = wifi.state === "own" ? "Every device, this one too, must join it again, and printed" : "Printed";
  if (!confirm(`Give the table's own Wi-Fi a new password, which this page will show? ${lost} cards stop working.`)) {
    return;
  }
  const ordered = await order(control, { do: "new-password" });
  if (ordered?.own) tell(control, "done", "The table's own Wi-Fi has a new password", onItsOwn(ordered.own));
};
$("country-form").onsubmit = (event) => {
  event.preventDefault();
  send($("save-country"), { do: "country", country: input("country").value }, "The country is saved");
};
