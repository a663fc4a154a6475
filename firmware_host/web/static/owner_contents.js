// On the owner's page: a button for each section, since a phone shows only one or two at a time.
import { $, el, fill } from "./dom.js";

export function showContents() {
  const sections =
    /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#overview [data-short]:not([hidden])")]);
  fill(
    $("contents"),
    sections.map(({ dataset }) => dataset.short),
    () =>
      sections.map((section) => el("button", { class: "plain", click: () => goTo(section) }, section.dataset.short)),
  );
}

/**
 * Not a link, since the address after its # is the owner's key.
 * @param {HTMLElement} section
 */
function goTo(section) {
  section.tabIndex = -1;
  section.focus({ preventScroll: true });
  section.scrollIntoView();
}
