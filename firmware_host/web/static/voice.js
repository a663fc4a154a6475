// The barkeeper's voice and the sounds. The table says when each begins, and it cuts the last one short.
import { follow } from "./client.js";
import { $ } from "./parts.js";

let audio = null;
let wanted = false;
let playing = null;

function hush() {
  playing?.stop();
  playing = null;
}

async function play({ wav }) {
  if (wav === undefined) return;
  const bytes = Uint8Array.from(atob(wav), (letter) => letter.charCodeAt(0));
  const buffer = wav && (await audio.decodeAudioData(bytes.buffer));
  hush();
  if (!buffer || !isOn()) return;
  playing = new AudioBufferSourceNode(audio, { buffer });
  playing.connect(audio.destination);
  playing.start();
}

const isOn = () => wanted && audio.state === "running";

function showTheSwitch() {
  const hadFocus = $("sound").contains(document.activeElement);
  $("sound-on").hidden = $("sound-why").hidden = isOn();
  $("sound-off").hidden = !isOn();
  if (hadFocus) $(isOn() ? "sound-off" : "sound-on").focus({ preventScroll: true });
}

// A TV or a soundbar dozes off in silence, and would miss a click. This hum is too low and faint to hear.
function keepAwake() {
  const hum = new OscillatorNode(audio, { frequency: 20 });
  hum.connect(new GainNode(audio, { gain: 0.0005 })).connect(audio.destination);
  hum.start();
}

function switchOn() {
  if (!audio) {
    audio = new AudioContext();
    audio.onstatechange = showTheSwitch;
    keepAwake();
    follow("/api/sound", play);
  }
  wanted = true;
  audio.resume();
  showTheSwitch();
}

function switchOff() {
  wanted = false;
  hush();
  audio.suspend();
  showTheSwitch();
}

export function offerSound(isOffered) {
  const isNew = isOffered && $("sound").hidden;
  $("sound").hidden = !isOffered;
  if (!isNew) return;
  $("sound-on").onclick = switchOn;
  $("sound-off").onclick = switchOff;
  $("sound-on").focus({ preventScroll: true }); // for a TV's remote control
  if (new URLSearchParams(location.search).has("sound")) switchOn();
}
