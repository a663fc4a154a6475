// The buzzer's own notes, and the noise that a real hammer would make.

const LAG = 0.12; // seconds, so that the notes of one frame are not late for the next
let audio = null;
let buzzer = null;
let offset = null;

// A browser allows sound only after a touch or a key.
export function wake() {
  if (audio) return void audio.resume();
  audio = new AudioContext();
  buzzer = { voice: new OscillatorNode(audio, { type: "square" }), level: new GainNode(audio, { gain: 0 }) };
  buzzer.voice.connect(buzzer.level).connect(audio.destination);
  buzzer.voice.start();
}

export function notes(tones) {
  if (audio?.state !== "running") return;
  for (const [at, hertz] of tones) {
    const ahead = at + offset - audio.currentTime;
    if (offset === null || ahead < 0 || ahead > 1) offset = audio.currentTime + LAG - at;
    if (hertz) buzzer.voice.frequency.setValueAtTime(hertz, at + offset);
    // A note ends by itself, in case its end is never heard of.
    buzzer.level.gain.cancelScheduledValues(at + offset).setValueAtTime(hertz ? 0.03 : 0, at + offset).setValueAtTime(0, at + offset + 0.6);
  }
}

export function strike(seconds, loudness) {
  if (!audio) return;
  const buffer = new AudioBuffer({ length: Math.round(audio.sampleRate * seconds), sampleRate: audio.sampleRate });
  buffer.getChannelData(0).forEach((_, at, all) => (all[at] = loudness * (Math.random() * 2 - 1) * (1 - at / all.length) ** 4));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  noise.connect(new BiquadFilterNode(audio, { frequency: seconds > 0.2 ? 1200 : 6000 })).connect(audio.destination);
  noise.start();
}

// For a phone, since a table of phones may have no buzzer.
export function beep(hertz, seconds) {
  if (audio?.state !== "running") return;
  buzzer.voice.frequency.setValueAtTime(hertz, audio.currentTime);
  buzzer.level.gain.setValueAtTime(0.05, audio.currentTime).setValueAtTime(0, audio.currentTime + seconds);
}
