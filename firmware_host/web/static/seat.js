// One seat's panel: its name, its two LEDs, and the pixels that its emulated screen holds.
import { cards, el, fill, say } from "./parts.js";
import { _, pgettext } from "./words.js";

const WIDTH = 128;
const HEIGHT = 64;
const LIT = [207, 236, 255, 255];

function paint(canvas, pixels) {
  const bytes = atob(pixels);
  const image = new ImageData(WIDTH, HEIGHT);
  for (let at = 0; at < WIDTH * HEIGHT; at++) {
    if (bytes.charCodeAt(at >> 3) & (0x80 >> (at & 7))) image.data.set(LIT, 4 * at);
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

const roleOf = (who) =>
  ({
    you: pgettext("beside a name", "you"),
    out: pgettext("beside a name", "out"),
    person: pgettext("beside a name", "person"),
    phone: pgettext("beside a name", "phone"),
    // Translators: the strengths of a computer player, the weakest first.
    tipsy: pgettext("beside a name", "tipsy"),
    regular: pgettext("beside a name", "regular"),
    shark: pgettext("beside a name", "shark"),
  })[who];

const lightIn = (colour, on) => ({ green: on ? _("green light on") : _("green light off"), red: on ? _("red light on") : _("red light off") })[colour];

export function seatPanel(tag) {
  const [name, role, said, laid] = [el("b"), el("small"), el("p", { class: "said" }), el("div", { class: "laid" })];
  const leds = { green: el("span", { class: "led green", role: "img" }, "▶"), red: el("span", { class: "led red", role: "img" }, "✕") };
  const canvas = el("canvas", { width: WIDTH, height: HEIGHT, role: "img" });
  const unit = el("div", { class: "unit" }, el("div", { class: "plate" }, name, role, leds.green, leds.red), canvas);
  const node = el(tag, { class: "seat" }, unit, laid, said);
  let painted = null;

  node.show = (seat, place, whoItIs) => {
    say(name, seat.name);
    say(role, roleOf(place?.out ? "out" : whoItIs));
    say(said, place?.cards.length ? "" : seat.said);
    fill(laid, place?.cards ?? [], cards);
    node.classList.toggle("awaited", Boolean(place?.awaited));
    node.classList.toggle("out", Boolean(place?.out));
    for (const [colour, led] of Object.entries(leds)) {
      led.classList.toggle("lit", seat[colour]);
      led.ariaLabel = lightIn(colour, seat[colour]);
    }
    canvas.ariaLabel = _("{name}'s screen: {words}", seat);
    canvas.classList.toggle("dim", seat.contrast < 16);
    if (painted !== seat.pixels) paint(canvas, (painted = seat.pixels));
  };
  return node;
}
