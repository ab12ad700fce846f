// Sounds and music, which are off until asked for.
const sound = (() => {
  const TICK_MS = 200;
  const AHEAD_SECONDS = 0.5;
  const thud = (from, lasts, gain = 0.7, after = 0) => ({ wave: "sine", pitch: [from, 40], lasts, gain, after });
  const rush = (band, lasts, gain, more) => ({ filter: "bandpass", band, lasts, gain, ...more });
  const ring = (pitches, lasts, gain = 0.12, apart = 0) => pitches.map((hz, n) => ({ wave: "sine", pitch: [hz], lasts, gain, after: n * apart }));
  const tune = (instrument, notes, apart, lasts) => notes.flatMap((chord, n) => (
    [chord].flat().flatMap((note) => Synth.INSTRUMENTS[instrument](Synth.hertz(note), lasts).map((voice) => ({ ...voice, after: n * apart })))));
  const crackle = (count, band, apart) => Array.from({ length: count }, (_, n) => rush([band * (1 + ((n * 7) % 5) / 4)], 0.03, 0.6, { after: n * apart, q: 3 }));

  // Each is a list of voices. A blow is named by its kind, and most of the rest by their event.
  const EFFECTS = {
    melee: [rush([3200, 700], 0.12, 0.7), thud(170, 0.2), ...ring([1870, 2930], 0.22, 0.05)],
    ranged: [rush([1800, 900], 0.04, 0.9), thud(260, 0.1, 0.6), { wave: "triangle", pitch: [150, 120], lasts: 0.3, gain: 0.25, after: 0.02 }],
    fire: [{ filter: "lowpass", band: [2400, 180], attack: 0.04, lasts: 0.7, gain: 0.9 }, thud(100, 0.35), ...crackle(6, 2200, 0.07)],
    ice: [{ filter: "highpass", band: [2500, 7000], lasts: 0.3, gain: 0.4 }, ...ring([3520, 2790, 4430, 3140, 5270], 0.3, 0.08, 0.035)],
    lightning: [...crackle(5, 3000, 0.018), { wave: "sawtooth", pitch: [1400, 70], lasts: 0.14, gain: 0.25 }, { filter: "lowpass", band: [420, 60], after: 0.08, lasts: 1.1, gain: 1.2 }],
    hit: [rush([1200, 400], 0.1, 0.6), thud(140, 0.16, 0.5)],
    miss: [rush([500, 2600], 0.26, 0.7, { attack: 0.1, q: 2 })],
    guard: [thud(200, 0.09, 0.4), ...ring([620, 930], 0.25, 0.08)],
    blocked: [rush([4000], 0.04, 0.6), ...ring([540, 1260, 2130, 3310], 0.5, 0.1)],
    punished: [...crackle(4, 900, 0.03), ...ring([410, 433], 0.35)],
    interrupted: [{ wave: "square", pitch: [520, 90], filter: "lowpass", band: [1800], lasts: 0.22, gain: 0.2 }],
    windup: [{ wave: "sawtooth", pitch: [70, 280], filter: "lowpass", band: [200, 2400], q: 6, attack: 0.4, lasts: 0.65, gain: 0.22 }],
    heal: tune("flute", [72, 76, 79, 84], 0.06, 0.5),
    raises: tune("organ", [60, 67, [72, 76]], 0.12, 1),
    gains: [{ wave: "triangle", pitch: [330, 247], lasts: 0.25, gain: 0.2 }, { wave: "triangle", pitch: [349, 233], lasts: 0.25, gain: 0.15 }],
    effect: tune("bell", [88], 0, 0.5),
    broke: [...crackle(7, 1500, 0.025), ...ring([2210, 1790], 0.2, 0.08, 0.1)],
    falls: [thud(120, 0.35, 0.8), thud(90, 0.4, 0.6, 0.16), { filter: "lowpass", band: [900, 150], lasts: 0.5, gain: 0.4 }],
    roar: [...[82, 87, 123].map((hz) => ({ wave: "sawtooth", pitch: [hz * 1.3, hz * 0.7], filter: "bandpass", band: [900, 250], q: 2, attack: 0.2, lasts: 1.6, gain: 0.5 })), rush([1100, 300], 1.4, 0.4, { attack: 0.2 })],
    door: [{ wave: "sawtooth", pitch: [58, 96], filter: "bandpass", band: [700, 1300], q: 9, attack: 0.08, lasts: 0.45, gain: 0.5 }, thud(130, 0.1, 0.4)],
    gold: ring([2640, 3520, 2960, 3950], 0.18, 0.1, 0.05),
    relic: tune("bell", [76, 83, 88, [80, 92]], 0.11, 1.6),
    level: tune("lute", [60, 64, 67, 72, 76, [72, 79, 84]], 0.07, 1),
    won: tune("horn", [60, 60, 67, [64, 67, 72]], 0.14, 1.2),
    lost: tune("organ", [[57, 64], [56, 63], [50, 57, 62]], 0.4, 1.6),
  };
  EFFECTS.enraged = EFFECTS.roar;

  // Music comes with sound, and can be turned off by itself.
  const isOn = (name) => localStorage.getItem("sound") === "on" && localStorage.getItem(name) !== "off";
  let synth, effects, music, scene, count, next;

  // A browser lets a page be heard only once it has been pressed.
  function wake(then) {
    if (!isOn("sound")) return;
    if (!synth) {
      synth = new Synth(new AudioContext());
      [effects, music] = [synth.channel(0.55, 0.18), new Music(synth)];
      setInterval(playOn, TICK_MS);
    }
    synth.audio.resume().then(then, () => {}); // It stays silent with no speaker, or in a phone call.
  }

  function play(name, delay = 0) {
    if (!isOn("sound") || synth?.audio.state !== "running") return;
    for (const voice of EFFECTS[name] ?? []) synth.play(effects, synth.audio.currentTime + delay / 1000, voice);
  }

  function playOn() {
    const shown = $(".backdrop")?.src.match(/([^/]+)\.svg/)[1];
    const now = synth.audio.currentTime;
    if (shown !== scene) [scene, count, next] = [shown, 0, now];
    if (!scene || !isOn("music") || document.hidden) return;
    const fighting = Boolean($("#turn:not([data-state=over])"));
    for (next = Math.max(next, now); next < now + AHEAD_SECONDS; ) next += music.step(scene, count++, fighting, next);
  }

  function showSwitches() {
    for (const button of all("[data-audio]")) {
      button.setAttribute("aria-pressed", isOn(button.dataset.audio));
      button.hidden = button.dataset.audio === "music" && !isOn("sound");
    }
  }

  document.addEventListener("click", ({ target }) => {
    const name = target.closest("[data-audio]")?.dataset.audio;
    if (name) localStorage.setItem(name, isOn(name) ? "off" : "on");
    wake(() => name === "sound" && play("heal"));
    showSwitches();
    if (target.closest(".door")) play("door");
    if (target.closest("[hx-vals*=price]")) play("gold");
  }, true);
  htmx.on("htmx:wsAfterMessage", showSwitches);
  showSwitches();
  return { play };
})();
