// Acts out a round on the stage, from the events in its lines of the log. It blocks nothing.
const actOut = (() => {
  const WORDS = {
    miss: "Miss", guard: "Guard", punished: "Guard broken!", interrupted: "Interrupted!",
    windup: "Winding up", enraged: "Enraged!", broke: "Broken!",
  };
  const HURTS = ["hit", "riposte", "thorns", "lingers"];
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const figure = (seat) => document.querySelector(`#fighter-${seat} .figure`);
  const facing = (node) => (node.closest(".left") ? 1 : -1);

  function move(node, frames, duration, delay) {
    if (!calm.matches) node.animate(frames, { duration, delay, easing: "ease-out" });
  }

  function flash(seat, className, text, frames, duration, delay) {
    const node = Object.assign(document.createElement("span"), { className, ariaHidden: true });
    node.textContent = text;
    figure(seat).append(node);
    const shown = calm.matches ? { opacity: [1, 1] } : frames;
    node.animate(shown, { duration, delay }).onfinish = () => node.remove();
  }

  function pop(seat, text, tone, delay) {
    const frames = [
      { opacity: 1, transform: "scale(0.4)" },
      { opacity: 1, transform: "translateY(-25%) scale(1.25)", offset: 0.12 },
      { opacity: 1, transform: "translateY(-55%)", offset: 0.7 },
      { opacity: 0, transform: "translateY(-100%)" },
    ];
    flash(seat, `pop ${tone}`, text, frames, 1000, delay);
  }

  function lunge(seat, delay) {
    const way = facing(figure(seat));
    const steps = ["0", `${-5 * way}%`, `${34 * way}%`, "0"];
    move(figure(seat), { translate: steps, offset: [0, 0.2, 0.45, 1] }, 420, delay);
  }

  function hurt(seat, amount, tone, delay) {
    const way = facing(figure(seat));
    const knocked = { translate: [`${-7 * way}%`, `${2 * way}%`, "0"] };
    move(figure(seat).firstElementChild, { filter: ["brightness(3)", "none"] }, 280, delay);
    move(figure(seat), knocked, 280, delay);
    move(document.querySelector(".stage"), { translate: ["3px -2px", "-3px 2px", "0"] }, 160, delay);
    const burst = { opacity: [1, 1, 0], scale: [0.3, 1.1, 1.3], rotate: ["0deg", "25deg"] };
    if (!calm.matches) flash(seat, `slash ${tone}`, "", burst, 260, delay);
    pop(seat, `−${amount}`, tone, delay);
    sound.play("hit", delay);
  }

  return (round) => {
    const lines = [...round.querySelectorAll("[data-event]")];
    const events = lines.map((line) => line.dataset.event.split(" "));
    const turns = events.filter(([what]) => what === "uses" || what === "windup").length;
    const step = Math.min(430, 1300 / turns);
    let at = -step;
    for (const [what, actor, target, amount, tone = ""] of events) {
      if (what === "uses" || what === "windup") at += step;
      if (what === "riposte" || what === "lingers") at += step / 2;
      at = Math.max(0, at);
      if (what === "hit" || what === "miss") lunge(actor, at);
      if (HURTS.includes(what)) hurt(target, amount, tone, at + 150);
      if (what === "heal") pop(target, `+${amount}`, "heal", at);
      if (WORDS[what]) pop(target < 0 ? actor : target, WORDS[what], `word ${what}`, at + 100);
      if (what !== "hit") sound.play(what, at);
    }
    return at + step;
  };
})();
