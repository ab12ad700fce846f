// Acts out a round on the stage, from the events in its lines of the log. It blocks nothing.
const hasFallen = (part) => part.closest(".fighter").querySelector(".fallen") !== null;

const actOut = (() => {
  const WORDS = {
    miss: "Miss", guard: "Guard", punished: "Guard broken!", interrupted: "Interrupted!",
    windup: "Winding up", enraged: "Enraged!", broke: "Broken!", resists: "Immune",
    absorbs: "Absorbed", raises: "Up again!", beckons: "Run!",
  };
  const HURTS = ["hit", "riposte", "harms", "lingers"];
  const THROWN = ["ranged", "fire", "ice", "lightning"];
  const FAN = ["-50%", "-5% 75%", "-95% -75%", "0 -75%"];
  const MOST_NAMED = 2;
  const GLOW = "0 0 6px 3px var(--gold)";
  const { FLIGHT_MS, calm } = sparks;
  const figure = (seat) => $(`#fighter-${seat} .figure`);
  const facing = (node) => (node.closest(".left") ? 1 : -1);

  function move(node, frames, duration, delay) {
    if (!calm.matches) node.animate(frames, { duration, delay, easing: "ease-out" });
  }

  function flash(seat, className, text, frames, duration, delay) {
    const node = sparks.show(figure(seat), className, calm.matches ? { opacity: [1, 1] } : frames, duration, delay);
    return Object.assign(node, { textContent: text });
  }

  function pop(seat, text, tone, delay) {
    // Numbers that land on one fighter fan out, or none could be read.
    const earlier = figure(seat).querySelectorAll(".pop:not(.word, .call)").length;
    const translate = tone.startsWith("word") ? "-50%" : FAN[earlier % FAN.length];
    const frames = [
      { opacity: 1, transform: "scale(0.4)" },
      { opacity: 1, transform: "translateY(-25%) scale(1.25)", offset: 0.12 },
      { opacity: 1, transform: "translateY(-55%)", offset: 0.7 },
      { opacity: 0, transform: "translateY(-100%)" },
    ];
    const node = flash(seat, `pop ${tone}`, text, frames, 1000, delay);
    node.style.translate = translate;
    return node;
  }

  // Wounds that land on a fighter at one instant make one number.
  function wound(seat, amount, tone, delay) {
    const node = $(`#fighter-${seat} [data-wound="${delay}"]`) ?? pop(seat, "−0", tone, delay);
    node.dataset.wound = delay;
    node.textContent = `−${Number(node.textContent.slice(1)) + Number(amount)}`;
  }

  // On a phone the log is out of sight, so the stage names each move of a duel.
  function call(seat, name, delay) {
    if (figure(seat).closest(".crowded")) return;
    flash(seat, "pop call", name, { opacity: [1, 1, 0], offset: [0, 0.85, 1] }, 1500, delay);
  }

  // An effect's relic flares. The first few are named over their owner, each below the last.
  function fire(seat, name, delay) {
    const relic = $(`#fighter-${seat} [data-relic="${CSS.escape(name)}"]`);
    relic?.animate({ boxShadow: [GLOW, GLOW] }, { duration: 1400, delay });
    if (relic) move(relic, { scale: [1, 1.9, 1] }, 700, delay);
    const named = [...figure(seat).querySelectorAll(".pop.effect")];
    if (named.length >= MOST_NAMED || named.some((node) => node.textContent === name)) return;
    const frames = { opacity: [0, 1, 1, 0], offset: [0, 0.1, 0.8, 1] };
    flash(seat, "pop word effect", name, frames, 1400, delay).style.marginTop = `${1.1 * named.length}em`;
  }

  function lunge(seat, delay) {
    const way = facing(figure(seat));
    const steps = ["0", `${-5 * way}%`, `${34 * way}%`, "0"];
    move(figure(seat), { translate: steps, offset: [0, 0.2, 0.45, 1] }, 420, delay);
    pose(figure(seat), "attack", 480, delay);
  }

  function shoot(actor, target, tone, places, delay) {
    const [from, to] = [actor, target].map((seat) => places.get(figure(seat)));
    move(figure(actor), { translate: ["0", `${-6 * facing(figure(actor))}%`, "0"] }, 260, delay);
    pose(figure(actor), "cast", 480, delay);
    sparks.fly(figure(actor), tone, to.x + to.width / 2 - from.x - from.width / 2, to.y + to.height / 2 - from.y - from.height / 2, delay);
  }

  function dodge(seat, delay) {
    const back = `${-16 * facing(figure(seat))}%`;
    move(figure(seat), { translate: ["0", back, back, "0"] }, 420, delay);
  }

  function ward(seat, delay) {
    const swell = { opacity: [0, 0.8, 0.6, 0], scale: [0.7, 1, 1, 1.1] };
    if (!calm.matches) flash(seat, "ward guard", "", swell, 700, delay);
  }

  function hurt(seat, amount, tone, delay) {
    const way = facing(figure(seat));
    const knocked = { translate: [`${-7 * way}%`, `${2 * way}%`, "0"] };
    move(figure(seat).firstElementChild, { filter: ["brightness(1.7)", "none"] }, 280, delay);
    move(figure(seat), knocked, 280, delay);
    move($(".stage"), { translate: ["3px -2px", "-3px 2px", "0"] }, 160, delay);
    pose(figure(seat), "flinch", 380, delay);
    // The fallen stay on their feet until the last blow has landed.
    figure(seat).style.setProperty("--struck", `${delay + 150}ms`);
    sparks.land(figure(seat), tone, delay);
    wound(seat, amount, tone, delay);
    sound.play(tone === "melee" || THROWN.includes(tone) ? tone : "hit", delay);
  }

  return (round) => {
    const lines = [...round.querySelectorAll("[data-event]")];
    const events = lines.map((line) => line.dataset.event.split(" "));
    // The last round's names and numbers must not linger into this one.
    for (const node of all(".figure > .pop")) node.remove();
    const places = new Map(all(".figure").map((node) => [node, node.getBoundingClientRect()]));
    const turns = events.filter(([what]) => what === "uses" || what === "windup").length;
    const step = Math.min(430, 1300 / turns);
    let at = -step;
    for (const [index, [what, actor, target, amount, tone = ""]] of events.entries()) {
      if (what === "uses" || what === "windup") at += step;
      if (what === "riposte" || what === "lingers") at += step / 2;
      at = Math.max(0, at);
      if (what === "uses") call(actor, `${lines[index].dataset.name}!`, at);
      if (what === "effect" || what === "harms") fire(actor, lines[index].dataset.name, at + FLIGHT_MS);
      const blow = what === "hit" || what === "miss";
      if (blow && THROWN.includes(tone)) shoot(actor, target, tone, places, at);
      else if (blow) lunge(actor, at);
      if (what === "miss") dodge(target, at + 60);
      if (what === "guard") ward(target < 0 ? actor : target, at);
      if (what === "enraged") pose(figure(actor), "roar", 900, at + 2 * FLIGHT_MS);
      if (what === "heal" || what === "raises") sparks.land(figure(target), "heal", at);
      if (HURTS.includes(what) && amount > 0) hurt(target, amount, tone, at + FLIGHT_MS);
      if (what === "heal" || what === "raises") pop(target, `+${amount}`, "heal", at);
      if (what === "raises") pop(actor, `−${amount}`, "", at);
      if (WORDS[what]) pop(target < 0 ? actor : target, WORDS[what], `word ${what}`, at + 100);
      if (what !== "hit") sound.play(what, what === "falls" ? at + 2 * FLIGHT_MS : at);
    }
    return at + step;
  };
})();
