// On the owner's page: the barkeeper's voice, and its speaker.
/** @import { Installed, OwnersView } from "./sent.d.ts" */
import { $, el, fill, input } from "./dom.js";
import { finding } from "./owner_findings.js";
import { quietly, report, request } from "./owner_line.js";

/** @type {OwnersView} */
let view;
/** @type {Installed | null} */
let installed = null;
let askedFor = "";
let isSaving = false;

/** @param {OwnersView} next */
export function showVoice(next) {
  view = next;
  const { voice, speaker, findings } = view.voice;
  if (askedFor !== view.run + view.language) lookForVoices();
  offer("voice", [["", "Off"], ...(installed?.voices ?? [])], voice);
  offer("speaker", [...(installed?.speakers ?? []), ["", "None: only the TV's page"]], speaker);
  $("with-a-voice").hidden = !voice;
  $("no-voices").hidden = installed?.voices.length !== 0;
  fill($("voice-state"), findings, (all) => all.map(finding));
}

/**
 * @param {string} id
 * @param {string[][]} options
 * @param {string | null} chosen
 */
function offer(id, options, chosen) {
  const all = options.some(([value]) => value === (chosen ?? "")) ? options : [...options, [chosen, chosen]];
  fill($(id), all, () => all.map(([value, words]) => el("option", { value: value ?? "" }, words)));
  if (!isSaving && input(id).value !== (chosen ?? "")) input(id).value = chosen ?? "";
}

async function lookForVoices() {
  askedFor = view.run + view.language;
  const answer = await quietly("/voice");
  if (!answer.ok) return void (askedFor = "");
  installed = answer.said;
  showVoice(view);
}

/** @param {HTMLElement} control */
async function save(control) {
  const body = { voice: input("voice").value || null, speaker: input("speaker").value || null };
  isSaving = true;
  const outcome = await request(control, "/voice", { body });
  if (outcome) Object.assign(view.voice, body);
  isSaving = false;
  report(control, outcome);
}

$("voice").onchange = () => save($("voice"));
$("speaker").onchange = () => save($("speaker"));
$("say-a-line").onclick = async () =>
  report($("say-a-line"), await request($("say-a-line"), "/voice/test", { body: {} }));
$("find-speakers").onclick = async () => {
  await lookForVoices();
  const names = installed?.speakers.slice(1).map(([, words]) => words).join(", ");
  report($("find-speakers"), { ok: true, news: names ? `The list now has: ${names}` : "No other speaker was found" });
};
