// The table's few sounds, synthesised so that there is nothing to download. Muted at first.

import { recall, remember } from "../memory.js";

/** Notes as [hertz, start, length], in seconds. A pitch of 0 is the hiss of a card on felt. */
const SOUNDS = {
  chip: [
    [2300, 0, 0.03],
    [3100, 0.045, 0.04],
  ],
  card: [[0, 0, 0.16]],
  open: [
    [660, 0, 0.3],
    [880, 0.12, 0.45],
  ],
  win: [
    [523, 0, 0.3],
    [659, 0.1, 0.3],
    [784, 0.2, 0.3],
    [1047, 0.3, 0.7],
  ],
  refusal: [
    [196, 0, 0.12],
    [165, 0.12, 0.2],
  ],
};

export class Sound {
  on = recall("sound") === "on";
  /** @type {AudioContext | null} */
  #audio = null;

  toggle() {
    this.on = !this.on;
    remember("sound", this.on ? "on" : null);
    this.play("chip");
  }

  /** @param {keyof typeof SOUNDS} name */
  play(name) {
    // Browsers refuse to start audio until the player has touched the page.
    if (!this.on || navigator.userActivation?.hasBeenActive === false) return;
    this.#audio ??= new AudioContext();
    const audio = this.#audio;
    audio.resume();
    for (const [frequency, delay, length] of SOUNDS[name]) {
      const start = audio.currentTime + delay;
      const source = frequency
        ? new OscillatorNode(audio, { frequency, type: "triangle" })
        : hiss(audio);
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0.14, start).exponentialRampToValueAtTime(0.001, start + length);
      source.connect(volume).connect(audio.destination);
      source.start(start);
      source.stop(start + length);
    }
  }
}

/** @param {AudioContext} audio */
function hiss(audio) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() - 0.5),
    0,
  );
  return new AudioBufferSourceNode(audio, { buffer });
}
