// On the owner's page: the MQTT broker. The form shows what the table has, until something is typed in it.
/** @import { OwnersView } from "./sent.d.ts" */
import { $, fill, input } from "./dom.js";
import { finding } from "./owner_findings.js";
import { report, request } from "./owner_line.js";
import { tell } from "./owner_outcomes.js";

const LARGEST_CERTIFICATE = 500000; // bytes

let isEdited = false;
let hasACertificate = false;

/** @param {OwnersView} view */
export function showBroker({ broker }) {
  fill($("broker-state"), broker.findings, (all) => all.map(finding));
  $("broker-off").hidden = !broker.address;
  $("broker-back").hidden = !broker.replaces_the_configs;
  input("broker-password").placeholder = broker.has_a_password ? "Saved. Type to change it" : "";
  hasACertificate = broker.has_a_ca;
  if (isEdited) return;
  input("broker-address").value = broker.address;
  input("broker-user").value = broker.user;
  input("broker-tls").value = broker.tls ? (broker.has_a_ca ? "own" : "on") : "off";
  showTheCertificate();
}

function showTheCertificate() {
  $("broker-ca-field").hidden = input("broker-tls").value !== "own";
  $("broker-ca-saved").hidden = !hasACertificate;
  input("broker-ca").required = input("broker-tls").value === "own" && !hasACertificate;
}

/**
 * @param {HTMLElement} control
 * @param {import("./client.js").Asking} asking
 */
async function send(control, asking) {
  const outcome = await request(control, "/broker", asking);
  if (!outcome) return;
  isEdited = false;
  input("broker-password").value = input("broker-ca").value = "";
  report(control, outcome);
}

$("broker").oninput = () => {
  isEdited = true;
  showTheCertificate();
};
$("broker").onsubmit = async (event) => {
  event.preventDefault();
  const encryption = input("broker-tls").value;
  const file = encryption === "own" ? input("broker-ca").files?.[0] : undefined;
  if (file && (!file.size || file.size > LARGEST_CERTIFICATE)) {
    return tell($("broker-save"), "failed", `${file.name} is no certificate. Is it the right file?`);
  }
  const body = {
    address: input("broker-address").value,
    tls: encryption !== "off",
    user: input("broker-user").value,
    password: input("broker-password").value || null,
    ca: encryption === "own" ? (await file?.text()) ?? null : "",
  };
  send($("broker-save"), { body });
};
$("broker-off").onclick = () =>
  confirm("The table forgets this broker and its password. Go on?") &&
  send($("broker-save"), { body: { address: null } });
$("broker-back").onclick = () => send($("broker-save"), { method: "DELETE" });
