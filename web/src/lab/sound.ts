/** A click lasts this many seconds, and the next may not start sooner. */
const LENGTH = 0.045;

/** The click of an impact. */
export class Sound {
  #context: AudioContext | undefined;
  #quietFrom = 0;

  constructor(signal: AbortSignal) {
    signal.addEventListener("abort", () => this.#context?.close());
  }

  /** Plays a click. `loudness` is from 0 to 1, and a louder click also has a higher pitch. */
  click(loudness: number): void {
    this.#context ??= new AudioContext();
    const [context, now] = [this.#context, this.#context.currentTime];
    if (context.state === "suspended") context.resume();
    if (now < this.#quietFrom) return;
    this.#quietFrom = now + LENGTH;
    const tone = new OscillatorNode(context, { type: "triangle", frequency: 700 + 900 * loudness });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0.4 * Math.sqrt(loudness), now).setTargetAtTime(0, now, LENGTH / 6);
    tone.connect(volume).connect(context.destination);
    tone.start(now);
    tone.stop(now + LENGTH);
  }
}
