/** How each cue sounds, synthesized from noise and plain waves. */

import type { Cue, CueKind } from "../../contracts/map-view";

/** One layer of a sound. Times are in seconds. */
interface Voice {
  /** A wave, or the filter that noise passes through. */
  source: "sine" | "square" | "lowpass" | "bandpass" | "highpass";
  /** The wave's pitch or the filter's frequency, as it starts and as it ends. */
  hertz: [number, number];
  gain: number;
  length: number;
  /** How long it takes to swell. */
  rise?: number;
  delay?: number;
}

const SOUNDS: Partial<Record<CueKind, Voice[]>> = {
  flash: [
    { source: "highpass", hertz: [1800, 900], gain: 0.5, length: 0.06 },
    { source: "lowpass", hertz: [3200, 260], gain: 0.8, length: 0.32 },
    { source: "sine", hertz: [170, 48], gain: 0.7, length: 0.14 },
  ],
  impact: [{ source: "lowpass", hertz: [700, 140], gain: 0.6, length: 0.12 }],
  slash: [{ source: "bandpass", hertz: [2600, 700], gain: 0.7, length: 0.2, rise: 0.06 }],
  throw: [{ source: "bandpass", hertz: [500, 1300], gain: 0.4, length: 0.4, rise: 0.12 }],
  rocket: [{ source: "bandpass", hertz: [700, 2400], gain: 0.7, length: 0.8, rise: 0.1 }],
  blast: [
    { source: "lowpass", hertz: [2400, 70], gain: 1, length: 1.6 },
    { source: "sine", hertz: [90, 28], gain: 1, length: 0.8 },
  ],
  flame: [
    { source: "lowpass", hertz: [1100, 380], gain: 0.9, length: 1.3, rise: 0.2 },
    { source: "highpass", hertz: [4200, 3000], gain: 0.08, length: 1, rise: 0.1 },
  ],
  fireball: [{ source: "lowpass", hertz: [500, 1600], gain: 0.6, length: 0.5, rise: 0.15 }],
  bolt: [{ source: "sine", hertz: [500, 1500], gain: 0.3, length: 0.35, rise: 0.05 }],
  spray: [{ source: "bandpass", hertz: [3600, 1200], gain: 0.6, length: 1.1, rise: 0.2 }],
  glow: [{ source: "sine", hertz: [900, 140], gain: 0.5, length: 0.7, rise: 0.03 }],
  heal: [
    { source: "sine", hertz: [660, 664], gain: 0.25, length: 0.7, rise: 0.05 },
    { source: "sine", hertz: [990, 996], gain: 0.2, length: 0.8, rise: 0.05, delay: 0.14 },
  ],
  smoke: [
    { source: "sine", hertz: [260, 90], gain: 0.4, length: 0.08 },
    { source: "highpass", hertz: [5200, 3200], gain: 0.2, length: 1.8, rise: 0.15 },
  ],
  jam: [
    { source: "square", hertz: [2100, 1500], gain: 0.25, length: 0.025 },
    { source: "bandpass", hertz: [3400, 2600], gain: 0.9, length: 0.04 },
    { source: "square", hertz: [1100, 700], gain: 0.2, length: 0.035, delay: 0.11 },
  ],
};

/** Two of a kind that begin closer than this, in milliseconds, are heard as one. */
const TOGETHER = 40;
/** An exponential fade cannot reach zero. */
const SILENT = 0.001;
const NOISE_SECONDS = 2;
/** Chosen so that a blast during a burst stays just below clipping at full volume. */
const HEADROOM = 0.85;
/** Longer than any volley sounds. The audio device is then let go, to spare the battery. */
const IDLE_MS = 8000;

class Synthesizer {
  readonly audio = new AudioContext();
  /** Keeps a volley from clipping. */
  readonly #limiter = new DynamicsCompressorNode(this.audio);
  readonly #master = new GainNode(this.audio);
  readonly #noise: AudioBuffer;

  constructor() {
    const { sampleRate, destination } = this.audio;
    this.#limiter.connect(this.#master).connect(destination);
    this.#noise = new AudioBuffer({ sampleRate, length: sampleRate * NOISE_SECONDS });
    const samples = this.#noise.getChannelData(0);
    for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
  }

  /** Sets the gain. Loudness is heard on a curve, so half the slider is a quarter of it. */
  set volume(share: number) {
    this.#master.gain.value = HEADROOM * share ** 2;
  }

  play({ source, hertz, gain, length, rise = 0.002, delay = 0 }: Voice, after: number): void {
    const { audio } = this;
    const start = audio.currentTime + after + delay;
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(gain, start + rise);
    envelope.gain.exponentialRampToValueAtTime(SILENT, start + length);
    const tuned =
      source === "sine" || source === "square"
        ? new OscillatorNode(audio, { type: source })
        : new BiquadFilterNode(audio, { type: source });
    tuned.frequency.setValueAtTime(hertz[0], start);
    tuned.frequency.exponentialRampToValueAtTime(hertz[1], start + length);
    tuned.connect(envelope).connect(this.#limiter);
    const player = tuned instanceof OscillatorNode ? tuned : this.#noiseInto(tuned);
    player.onended = () => envelope.disconnect();
    player.start(start);
    player.stop(start + length);
  }

  #noiseInto(filter: AudioNode): AudioScheduledSourceNode {
    const playbackRate = 0.9 + Math.random() * 0.2;
    const sound = { buffer: this.#noise, loop: true, playbackRate };
    const noise = new AudioBufferSourceNode(this.audio, sound);
    noise.connect(filter);
    return noise;
  }
}

let synthesizer: Synthesizer | null = null;
let idle: ReturnType<typeof setTimeout> | undefined;

/** Opens the audio device before the first shot needs it, since that can hold a page up. */
export function prepareSounds(): void {
  if (synthesizer) return;
  synthesizer = new Synthesizer();
  void synthesizer.audio.suspend();
}

/** Plays the cues' sounds, at a `volume` from 0 to 1. */
export function playSounds(cues: Array<Pick<Cue, "kind" | "start">>, volume: number): void {
  // Before the first click a browser holds sounds back, and would then play them all at once.
  if (volume === 0 || navigator.userActivation?.hasBeenActive === false) return;
  const heard = new Set<string>();
  for (const { kind, start } of cues) {
    const [voices, moment] = [SOUNDS[kind], `${kind}/${Math.round(start / TOGETHER)}`];
    if (!voices || heard.has(moment)) continue;
    heard.add(moment);
    synthesizer ??= new Synthesizer();
    synthesizer.volume = volume;
    for (const voice of voices) synthesizer.play(voice, start / 1000);
  }
  if (heard.size === 0) return;
  void synthesizer?.audio.resume();
  clearTimeout(idle);
  idle = setTimeout(() => synthesizer?.audio.suspend(), IDLE_MS);
}
