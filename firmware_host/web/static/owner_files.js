// On the owner's page: card lists, backups and bug reports, to and from the table.
/** @import { OwnersView, RestoreOutlook } from "./sent.d.ts" */
import { $, el, input } from "./dom.js";
import { expectSilence, report, request } from "./owner_line.js";
import { tell } from "./owner_outcomes.js";

const FOR_A_FILE = 24 * 3600 * 1000; // milliseconds. The table itself drops a transfer that stalls
const TO_START_AGAIN = 120000;
const TO_SAVE = 600000;

/** @type {OwnersView | null} */
let view = null;
/** What the restore that is under way changes, such as the Wi-Fi. @type {string[] | null} */
let restoring = null;

/** @param {OwnersView} next */
export function showFiles(next) {
  if (next.run !== view?.run) {
    // Whoever opens the page later needs to hear only of a restore that failed.
    if (next.restore?.ok === false) report($("restore"), next.restore);
    else if (restoring) report($("restore"), next.restore && { ...next.restore, warnings: restoring });
    restoring = null;
    expectSilence(0);
  }
  view = next;
}

/**
 * @param {HTMLElement} control
 * @param {string} path
 * @param {string} name
 */
async function download(control, path, name) {
  tell(control, "working", "Fetching it…");
  /** @type {Blob | null} */
  const file = await request(control, path, { patience: FOR_A_FILE });
  if (!file) return;
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), TO_SAVE);
  // Chrome holds back such a file from any page that came by plain http, unless from this computer.
  const advice =
    "If it calls the download insecure, choose “Keep”. It says that because the table's pages are not encrypted.";
  const more = isSecureContext ? [] : [el("p", { class: "warning" }, advice)];
  tell(control, "done", `Your browser is saving ${name}`, more);
}

/**
 * @param {HTMLElement} control
 * @param {File} file
 */
async function importCards(control, file) {
  // A browser hears no refusal until it has sent the whole file.
  if (file.size > (view?.largest_card_list ?? Infinity)) {
    return tell(control, "failed", `${file.name} is too large to be a card list. Is it the right file?`);
  }
  tell(control, "working", "Sending it…");
  report(control, await request(control, "/cards", { body: file, patience: FOR_A_FILE }));
}

/**
 * @param {HTMLElement} control
 * @param {File} file
 */
async function offerToRestore(control, file) {
  if (!(await request(control, "/may-restore", { body: { size: file.size } }))) return;
  tell(control, "working", "Reading it…");
  /** @type {RestoreOutlook | null} */
  const outlook = await request(control, "/restore?preview", { body: file, patience: FOR_A_FILE });
  if (!outlook) return;
  const { is_new, usually, with_the_backups } = outlook;
  /** @type {(words: string, kind: string, query: string) => HTMLElement} */
  const button = (words, kind, query) =>
    el("button", { type: "button", class: kind, click: () => restore(control, file, query) }, words);
  const choices = [...warnings(usually), button("Restore it", "go", "")];
  if (is_new && usually.length) {
    choices.push(
      el("p", {}, "If it is another table's backup, you can leave all that as it is here."),
      button("Take only its cards, games and rules", "plain", "?identity=table"),
    );
  }
  if (!is_new && with_the_backups.length) {
    const summary = el("summary", {}, "This table takes the place of the backup's");
    const all = button("Restore all of it", "plain", "?identity=backup");
    choices.push(
      el("p", {}, "What is set on this table, such as its Wi-Fi and its key, stays as it is, unless:"),
      el("details", {}, summary, warnings(with_the_backups), all),
    );
  }
  tell(control, "warning", "Go back to this backup? The table keeps a copy of what it replaces.", choices);
}

/** @param {string[]} all */
const warnings = (all) => all.map((words) => el("p", { class: "warning" }, words));

/**
 * @param {HTMLElement} control
 * @param {File} file
 * @param {string} query
 */
async function restore(control, file, query) {
  tell(control, "working", "Sending it…");
  const outcome = await request(control, `/restore${query}`, { body: file, patience: FOR_A_FILE });
  if (!outcome) return;
  // They stay on show, since the page may lose the table when its Wi-Fi changes.
  restoring = outcome.warnings ?? [];
  expectSilence(TO_START_AGAIN);
  tell(control, "working", outcome.news ?? "", warnings(restoring));
}

/**
 * @param {HTMLElement} control
 * @param {HTMLInputElement} chooser
 * @param {(control: HTMLElement, file: File) => Promise<void>} send
 */
function uploadWith(control, chooser, send) {
  control.onclick = () => chooser.click();
  chooser.onchange = async () => {
    if (chooser.files?.length) await send(control, chooser.files[0]);
    chooser.value = "";
  };
}

const today = () => new Date().toISOString().slice(0, 10);

$("export").onclick = () => download($("export"), "/cards", "cards.csv");
$("back-up").onclick = () => download($("back-up"), "/backup", `liars-table-${today()}.sqlite3`);
$("bug-report").onclick = () => download($("bug-report"), "/report", `liars-table-report-${today()}.txt`);
for (const control of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-print]"))) {
  const what = control.dataset.print;
  control.onclick = () =>
    download(control, `/print/${what}/${input("paper").value}`, `${what}-${input("paper").value}.pdf`);
}
uploadWith($("import"), input("list-file"), importCards);
uploadWith($("restore"), input("backup-file"), offerToRestore);
