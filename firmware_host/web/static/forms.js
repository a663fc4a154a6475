// The two forms. The table answers each by pressing the emulated buttons, as a player would.
import { $, el, fill, say } from "./parts.js";

const SITTERS = { person: "A person", tipsy: "House: tipsy", regular: "House: regular", shark: "House: shark" };

const option = (value, words, chosen) => el("option", { value, selected: value === chosen && "" }, words);

export function showSetup(frame, order) {
  const company = frame.seats.map(({ sitter }) => sitter);
  fill($("offer"), [frame.offers, frame.offer], () =>
    frame.offers.map(({ title, variant }, at) => option(at, `${title}: ${variant}`.replace("!:", "!"), frame.offer)),
  );
  fill($("company"), [frame.names, company], () => {
    $("players").value = company.length;
    const choices = (at) => Object.entries(SITTERS).map(([value, words]) => option(value, words, company[at] ?? "regular"));
    return frame.names.map((name, at) => el("label", {}, name, el("select", {}, choices(at))));
  });
  say($("cannot"), frame.cannot_start);
  const seats = [...$("company").children];
  $("players").onchange = () => seats.forEach((seat, at) => (seat.hidden = at >= $("players").value));
  $("players").onchange();
  $("setup").onsubmit = (event) => {
    event.preventDefault();
    const chosen = seats.filter((seat) => !seat.hidden).map((seat) => seat.lastChild.value);
    if (chosen.includes("person")) order({ do: "sit", company: chosen, offer: Number($("offer").value) });
    else say($("cannot"), "One seat must be a person.");
  };
}

export function showBid(form, bid) {
  fill($("bid"), form, () => {
    if (!form) return [];
    if (form.repeat) return el("button", { class: "go" }, `Key in ${form.repeat}`);
    const select = (name, values, chosen) =>
      el("select", { name, "aria-label": name }, values.map((value) => option(value, String(value), chosen)));
    const limbs = form.kinds.map((kind, at) => `${kind}: ${form.animals.map((animal) => `${animal} ${form.limbs[animal][at]}`).join(", ")}`);
    return [
      select("count", form.counts),
      select("animal", form.animals, form.animal),
      form.kinds.length > 0 && el("input", { name: "total", "aria-label": "total", type: "number", min: 0, step: 2, value: form.total }),
      form.kinds.length > 0 && select("kind", form.kinds),
      form.wild && el("label", {}, el("input", { name: "why", type: "checkbox" }), " Why you lying?"),
      el("button", { class: "go" }, "Bid"),
      limbs.length > 0 && el("small", {}, limbs.join(" · ")),
    ];
  });
  $("bid").onsubmit = (event) => {
    event.preventDefault();
    const { count, animal, kind, total, why } = Object.fromEntries(new FormData($("bid")));
    bid({ count: Number(count), animal, kind, total: kind && Number(total), why_you_lying: Boolean(why) });
  };
}
