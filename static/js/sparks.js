// What each kind of damage looks like, in flight and where it lands. blows.css draws the shapes.
// Only their transforms and opacity move, which a phone does without drawing anything again.
const sparks = (() => {
  const FLIGHT_MS = 190;
  const MOST_BITS = 48; // A party's round may have thirty blows.
  const RISES = { opacity: [0.9, 0.7, 0], scale: [0.4, 1, 1.15] };
  // The mark that a blow leaves, and its bits: how many, how far they scatter, and how far they sink.
  const IMPACTS = {
    melee: [{ opacity: [1, 1, 0], rotate: ["-70deg", "10deg", "30deg"] }, 5, 5, 1],
    ranged: [{ opacity: [1, 1, 1, 1, 0], rotate: ["9deg", "-7deg", "4deg", "0deg", "0deg"] }, 4, 3.5, 2],
    fire: [{ opacity: [1, 0.9, 0], scale: [0.3, 1.1, 1.35] }, 7, 3, -4.5],
    ice: [{ opacity: [1, 0.9, 0.9, 0.9, 0], scale: ["0.6 0", "1 1.1", 1, 1, 1] }, 6, 5, 2.5],
    lightning: [{ opacity: [1, 0.6, 1, 0], scale: [0.7, 1.1, 0.9, 1.2] }, 6, 6, 0],
    // What lingers goes by its status's colour: it burns, drips or bubbles.
    orange: [RISES, 7, 3.5, -4],
    red: [RISES, 7, 2.6, 4],
    green: [RISES, 7, 3.5, -4],
    heal: [RISES, 6, 3.5, -4],
    other: [RISES, 5, 3.5, 0],
  };
  const calm = matchMedia("(prefers-reduced-motion: reduce)");

  // A shape that lasts as long as its movement.
  function show(parent, className, frames, duration, delay, easing = "linear") {
    const node = Object.assign(document.createElement("span"), { className, ariaHidden: true });
    parent.append(node);
    node.animate(frames, { duration, delay, easing }).onfinish = () => node.remove();
    return node;
  }

  function scatter(parent, tone, count, reach, sink, duration, delay) {
    if (calm.matches || all(".bit").length > MOST_BITS) return;
    for (let n = 0; n < count; n++) {
      const angle = (2 * Math.PI * (n + Math.random())) / count;
      const at = (far, down) => `${far * reach * Math.cos(angle)}em ${far * reach * Math.sin(angle) + down}em`;
      const frames = { translate: [at(0.3, 0), at(0.8, sink / 3), at(1, sink)], scale: [0.6, 1.2, 0.5], opacity: [1, 1, 0] };
      show(parent, `bit ${tone}`, frames, duration, delay + 15 * n, "ease-out").style.setProperty("--angle", `${angle}rad`);
    }
  }

  function land(figure, tone, delay) {
    if (calm.matches) return;
    const [mark, ...bits] = IMPACTS[tone] ?? IMPACTS.other;
    show(figure, `impact ${tone}`, mark, 480, delay, "ease-out");
    scatter(figure, tone, ...bits, 650, delay);
  }

  // From a figure to the place that lies so many pixels across and down from it.
  function fly(figure, tone, across, down, delay) {
    if (calm.matches) return;
    const [aim, length] = [`rotate(${Math.atan2(down, across)}rad)`, Math.hypot(across, down)];
    if (tone === "lightning") {
      const frames = { opacity: [1, 1, 1, 0], transform: ["0, 1", "1, 1", "1, -1", "1, -1"].map((size) => `${aim} scale(${size})`) };
      show(figure, "bolt lightning", frames, 2 * FLIGHT_MS, delay).style.width = `${length}px`;
      return;
    }
    // A fireball trails smaller ones, and ice comes as a volley.
    const volley = { fire: [[0, 1], [0.4, 0.6], [-0.4, 0.35]], ice: [[0, 1], [-1.5, 0.7], [1.5, 0.7]] }[tone] ?? [[0, 1]];
    for (const [n, [aside, size]] of volley.entries()) {
      const transform = [0.15, 1].map((far) => `${aim} translate(${far * length}px, ${aside}em) scale(${size})`);
      show(figure, `bolt ${tone}`, { opacity: [1, 1], transform }, FLIGHT_MS, delay + 45 * n);
    }
  }

  return { FLIGHT_MS, calm, show, scatter, land, fly };
})();
