// The instruments that sounds and music are played on. Nothing is recorded: all is made here.
class Synth {
  static hertz = (note) => 440 * 2 ** ((note - 69) / 12);

  constructor(audio) {
    this.audio = audio;
    this.hiss = this.noise(1, () => 1);
    this.out = new DynamicsCompressorNode(audio);
    this.out.connect(audio.destination);
    // A stone hall, whose echo is noise that dies away.
    this.hall = new ConvolverNode(audio, { buffer: this.noise(1.8, (through) => (1 - through) ** 3) });
    this.hall.connect(this.out);
  }

  noise(seconds, shape) {
    const { sampleRate } = this.audio;
    const buffer = new AudioBuffer({ length: Math.round(seconds * sampleRate), sampleRate });
    buffer.getChannelData(0).forEach((_, at, samples) => {
      samples[at] = (2 * Math.random() - 1) * shape(at / samples.length);
    });
    return buffer;
  }

  // A channel with a volume of its own, and a share of it sent round the hall.
  channel(volume, echo) {
    const input = new GainNode(this.audio, { gain: volume });
    input.connect(this.out);
    input.connect(new GainNode(this.audio, { gain: echo })).connect(this.hall);
    return input;
  }

  // One voice: a `wave` that glides in `pitch`, or noise, through a `filter` that sweeps its `band`.
  play(channel, at, { wave, pitch, filter, band, q = 1, after = 0, attack = 0.004, lasts, gain }) {
    const { audio } = this;
    const [start, end] = [at + after, at + after + lasts];
    const glide = (knob, [from, to = from]) => knob.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    const source = wave ? new OscillatorNode(audio, { type: wave }) : new AudioBufferSourceNode(audio, { buffer: this.hiss, loop: true });
    if (wave) glide(source.frequency, pitch);
    let last = source;
    if (filter) {
      last = source.connect(new BiquadFilterNode(audio, { type: filter, Q: q }));
      glide(last.frequency, band);
    }
    const level = new GainNode(audio, { gain: 0 });
    level.gain.setValueAtTime(0, start).linearRampToValueAtTime(gain, start + attack).exponentialRampToValueAtTime(gain / 200, end);
    last.connect(level).connect(channel);
    source.start(start);
    source.stop(end);
  }

  // Each instrument gives the voices of a note.
  static INSTRUMENTS = {
    lute: (hz, lasts = 0.9) => [{ wave: "sawtooth", pitch: [hz], filter: "lowpass", band: [hz * 5, hz], lasts, gain: 0.3 }],
    bell: (hz, lasts = 1.8) => [[1, 0.3], [2.76, 0.09], [5.4, 0.03]].map(([overtone, gain]) => (
      { wave: "sine", pitch: [hz * overtone], lasts: lasts / Math.sqrt(overtone), gain })),
    flute: (hz, lasts = 1.2) => [
      { wave: "triangle", pitch: [hz], attack: 0.09, lasts, gain: 0.3 },
      { filter: "bandpass", band: [hz * 2], q: 12, attack: 0.03, lasts: 0.25, gain: 0.2 },
    ],
    horn: (hz, lasts = 1.1) => [0.997, 1.003].map((detune) => (
      { wave: "sawtooth", pitch: [hz * detune], filter: "lowpass", band: [hz * 4, hz * 2], attack: 0.04, lasts, gain: 0.14 })),
    organ: (hz, lasts = 2) => [[1, 0.2], [2, 0.1], [3, 0.05]].map(([overtone, gain]) => (
      { wave: "sine", pitch: [hz * overtone], attack: 0.15, lasts, gain })),
    wood: (hz) => [{ wave: "sine", pitch: [hz], lasts: 0.4, gain: 0.4 }, { wave: "sine", pitch: [hz * 4], lasts: 0.08, gain: 0.1 }],
    pad: (hz, lasts) => [{ wave: "triangle", pitch: [hz], attack: lasts / 3, lasts, gain: 0.14 }],
  };
}
