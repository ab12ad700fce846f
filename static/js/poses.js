// Puts each fighter's drawing into the page in place of its <img>, so that poses.css can move its joints.
const pose = (() => {
  const POSES = {
    attack: [["ready", 0.22], ["strike", 0.42], ["strike", 0.65]],
    cast: [["cast", 0.15], ["cast", 0.7]],
    flinch: [["flinch", 0.12], ["flinch", 0.45]],
    roar: [["ready", 0.2], ["ready", 0.75], ["strike", 0.88]],
    cheer: [["ready", 0.15], ["cast", 0.35], ["ready", 0.55], ["ready", 0.85]],
  };
  const { calm } = sparks;
  const seen = new WeakSet();
  let drawings = 0;

  // The browser has the drawing already, so the server is not asked for it again.
  async function joint(image) {
    await image.decode();
    const text = await (await fetch(image.src, { cache: "force-cache" })).text();
    const apart = text.replace(/ id="|href="#|url\(#/g, `$&art${drawings++}-`);
    const drawing = new DOMParser().parseFromString(apart, "image/svg+xml").documentElement;
    if (!drawing.querySelector("[data-joint]")) return;
    const attributes = { class: "art", preserveAspectRatio: "xMidYMax", "aria-hidden": true };
    for (const [name, value] of Object.entries(attributes)) drawing.setAttribute(name, value);
    image.before(drawing);
    image.hidden = true;
  }

  function jointAll() {
    if (calm.matches) return;
    for (const image of all('.figure > img:not([src*="/own-"])')) {
      if (!seen.has(image)) joint(image).catch(() => {}); // It goes on moving as a whole.
      seen.add(image);
    }
  }

  htmx.on("htmx:wsAfterMessage", jointAll);
  jointAll();

  return (figure, name, duration, delay) => {
    if (calm.matches) return;
    const frames = POSES[name].map(([turn, offset]) => ({ transform: `var(--${turn})`, offset, easing: "ease-in-out" }));
    for (const part of figure.querySelectorAll("[data-joint]")) part.animate(frames, { duration, delay });
  };
})();
