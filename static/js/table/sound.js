// Sounds, made here and not fetched, and a buzz. They add nothing to what the page shows.

const [G, C, E, HIGH_G] = [392, 523.25, 659.25, 784]; // a bugle has no other notes
const TUNES = {
  call: [[G, 0.09], [C, 0.09], [E, 0.09], [HIGH_G, 0.4]],
  out: [[C, 0.1], [E, 0.1], [HIGH_G, 0.25]],
  won: [[G, 0.12], [C, 0.12], [E, 0.12], [HIGH_G, 0.3], [E, 0.12], [HIGH_G, 0.7]],
  lost: [[G, 0.3], [G, 0.12], [C, 0.3], [G, 0.3], [C / 2, 0.7]],
};
const BUZZES = { call: [70, 50, 160], out: [50], won: [50, 50, 50, 50, 200], lost: [300] };

const wanted = document.getElementById("sound");
let audio; // a browser allows one only after a touch or a key

const isShared = Boolean(document.querySelector(".shared-screen"));
// Phones leave the sounds to a shared screen.
const isWanted = () => isShared || (wanted?.checked && !document.querySelector("[data-has-screen]"));

if (wanted) {
  wanted.checked = localStorage.getItem("sound") !== "off";
  wanted.addEventListener("change", () => localStorage.setItem("sound", wanted.checked ? "on" : "off"));
}
for (const sign of ["click", "keydown"]) addEventListener(sign, () => isWanted() && window.AudioContext && wake());

export function wake() {
  audio ??= new AudioContext();
  audio.resume();
  return audio;
}

// Notes that were given to a screen that is still silent would all sound at its first touch.
const isOn = () => audio && isWanted() && !document.hidden && !(isShared && audio.state !== "running");

export function bugle(tune) {
  if (!isOn() || !TUNES[tune]) return;
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZES[tune]);
  let at = audio.currentTime;
  for (const [frequency, length] of TUNES[tune]) {
    const note = new OscillatorNode(audio, { type: "sawtooth", frequency });
    sound(note, { type: "lowpass", frequency: frequency * 4 }, { at, length, volume: 0.12 });
    at += length;
  }
}

// A card on cloth is a puff of noise.
export function tap(afterMilliseconds = 0) {
  if (!isOn()) return;
  const buffer = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
  const when = { at: audio.currentTime + afterMilliseconds / 1000, length: 0.05, volume: 0.25 };
  sound(new AudioBufferSourceNode(audio, { buffer }), { type: "bandpass", frequency: 1600 }, when);
}

function sound(source, filter, { at, length, volume }) {
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setTargetAtTime(volume, at, 0.008);
  envelope.gain.setTargetAtTime(0, at + length * 0.7, length / 8);
  source.connect(new BiquadFilterNode(audio, filter)).connect(envelope).connect(audio.destination);
  source.start(at);
  source.stop(at + length + 0.1);
}
