// Small sounds, made in the browser and off until asked for.
const sound = (() => {
  // Each is a list of notes: wave, first pitch, last pitch, seconds.
  const TUNES = {
    hit: [["square", 170, 45, 0.14]],
    miss: [["sine", 700, 280, 0.14]],
    guard: [["triangle", 900, 820, 0.12]],
    heal: [["sine", 520, 520, 0.08], ["sine", 780, 780, 0.14]],
    windup: [["sawtooth", 90, 320, 0.3]],
    won: [523, 659, 784, 1047].map((pitch) => ["triangle", pitch, pitch, 0.14]),
    lost: [392, 311, 233].map((pitch) => ["triangle", pitch, pitch, 0.24]),
  };
  const isOn = () => localStorage.getItem("sound") === "on";
  let audio;

  function play(name, delay = 0) {
    if (!isOn() || !TUNES[name]) return;
    audio ??= new AudioContext();
    let at = audio.currentTime + delay / 1000;
    for (const [type, from, to, seconds] of TUNES[name]) {
      const voice = new OscillatorNode(audio, { type });
      const volume = new GainNode(audio);
      voice.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + seconds);
      volume.gain.setValueAtTime(0.12, at).exponentialRampToValueAtTime(0.005, at + seconds);
      voice.connect(volume).connect(audio.destination);
      voice.start(at);
      voice.stop((at += seconds));
    }
  }

  const showSwitch = () => document.getElementById("sound")?.setAttribute("aria-pressed", isOn());
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#sound")) return;
    localStorage.setItem("sound", isOn() ? "off" : "on");
    showSwitch();
    play("heal");
  });
  htmx.on("htmx:wsAfterMessage", showSwitch);
  showSwitch();
  return { play };
})();
