// Each scene has a theme of its own, from which the music is made up as it goes.
class Music {
  static SCALES = {
    dorian: [0, 2, 3, 5, 7, 9, 10], minor: [0, 2, 3, 5, 7, 8, 10], harmonic: [0, 2, 3, 5, 7, 8, 11],
    phrygian: [0, 1, 3, 5, 7, 8, 10], lydian: [0, 2, 4, 6, 7, 9, 11], mixolydian: [0, 2, 4, 5, 7, 9, 10],
  };

  // A key as a MIDI note, a scale, beats a minute, an instrument, a chord for each bar, and two bars
  // of a tune. Chords are steps of the scale, the tune is steps above the chord, and a dot is a rest.
  static THEMES = {
    cellar: [57, "dorian", 76, "lute", "0 0 3 0 6 3 4 0", "0.2.4.2. 5.4...2."],
    grove: [62, "lydian", 66, "flute", "0 1 0 4 5 1 4 0", "4...2.4. 7..64..."],
    crypt: [50, "harmonic", 54, "organ", "0 5 3 4 0 3 4 4", "7...4... 5.4.2..."],
    glacier: [71, "minor", 50, "bell", "0 5 2 6 0 5 3 4", "7..4.... 2..4..0."],
    forge: [45, "phrygian", 92, "horn", "0 0 1 0 0 6 1 0", "0.0.4..0 2.1.0..."],
    spire: [64, "mixolydian", 104, "wood", "0 6 3 0 4 3 1 0", "74207420 9742.4.."],
    archive: [60, "minor", 58, "wood", "0 2 5 3 0 6 5 4", "0..4..2. 6..4...."],
    vault: [59, "harmonic", 96, "lute", "0 3 4 0 5 1 4 0", "0247.4.2 4.7.9.7."],
    lair: [48, "phrygian", 62, "organ", "0 1 0 5 3 1 4 0", "0...1... 4.3.1..."],
    peak: [55, "mixolydian", 70, "horn", "0 6 3 0 5 6 4 0", "0..47... 6.4.2..."],
    arena: [55, "dorian", 108, "horn", "0 6 3 4 0 6 4 0", "0.04.4.. 7.6.4.2."],
  };

  static DRUM = { wave: "sine", pitch: [110, 45], lasts: 0.3, gain: 0.6 };
  static RATTLE = { filter: "highpass", band: [5000], lasts: 0.06, gain: 0.1 };

  // A host's own backdrop takes one of the themes, and always the same.
  static themeOf(scene) {
    const themes = Object.values(Music.THEMES);
    const sum = [...scene].reduce((total, letter) => total + letter.charCodeAt(), 0);
    return Music.THEMES[scene] ?? themes[sum % themes.length];
  }

  constructor(synth) {
    this.synth = synth;
    this.channel = synth.channel(0.16, 0.7);
  }

  // Play an eighth note of a scene's music, with drums in a fight. Gives how long it lasts.
  step(scene, count, fighting, at) {
    const [key, scale, tempo, instrument, chords, tune] = Music.themeOf(scene);
    const [bar, eighth, seconds] = [Math.floor(count / 8), count % 8, 30 / tempo];
    const chord = Number(chords.split(" ")[bar % 8]);
    const hz = (step, octave) => Synth.hertz(key + 12 * (octave + Math.floor(step / 7)) + Music.SCALES[scale][step % 7]);
    const { pad, lute, [instrument]: lead } = Synth.INSTRUMENTS;
    const voices = [];
    if (!eighth) voices.push(...[0, 2, 4].flatMap((step) => pad(hz((chord + step) % 7, key > 60 ? -1 : 0), 11 * seconds)));
    if (!eighth || (fighting && eighth % 3 === 0)) voices.push(...lute(hz(chord, key > 60 ? -2 : -1), 4 * seconds));
    // The tune is played, answered a third higher, played again, and then rests for eight bars.
    const [verse, step] = [Math.floor(bar / 8) % 4, tune.split(" ")[bar % 2][eighth]];
    if (step !== "." && verse < 3) voices.push(...lead(hz(chord + Number(step) + 2 * (verse % 2), 0)));
    if (fighting) voices.push(eighth % 3 ? Music.RATTLE : Music.DRUM);
    for (const voice of voices) this.synth.play(this.channel, at, voice);
    return seconds;
  }
}
