// The moments that deserve a stir: a boss comes in, a fight is won, a level or a relic is gained.
// The page says each in words as well, and nothing here takes a press or waits for one.
(() => {
  const LANDS_MS = 520;
  const FANFARE_MS = 1900;
  const { calm, show, scatter } = sparks;
  const hush = () => all(".fanfare").forEach((node) => node.remove());
  let stage, held, reached, won = Boolean($(".victory"));

  function enter(boss) {
    sound.play("roar", LANDS_MS);
    if (calm.matches) return;
    const figure = boss.querySelector(".figure");
    const drop = [
      { transform: "translate(30%, -130%)", easing: "ease-in" },
      { transform: "translateY(5%) scale(1.1, 0.88)", offset: 0.7, easing: "ease-out" },
      { transform: "none" },
    ];
    figure.animate(drop, LANDS_MS / 0.7);
    stage.animate({ translate: ["0 9px", "-5px -6px", "4px 5px", "-3px -3px", "2px 1px", "0"] }, { duration: 600, delay: LANDS_MS });
    scatter(figure, "dust", 9, 9, -1, 900, LANDS_MS);
    const frames = { opacity: [0, 1, 1, 0], scale: [1.4, 1, 1, 1], offset: [0, 0.1, 0.8, 1] };
    show(stage, "herald", frames, FANFARE_MS, LANDS_MS).textContent = boss.querySelector(".who strong").textContent;
    setTimeout(() => pose(figure, "roar", 1300, 0), LANDS_MS); // By then the figure has its joints.
  }

  // It hangs from the body, since a run's page moves on from a fight before it has faded.
  function fanfare(words, emblem, effect, delay = 0) {
    sound.play(effect, delay);
    if (calm.matches) return;
    hush();
    const frames = { opacity: [0, 1, 1, 1, 0], scale: [0.3, 1.15, 1, 1, 1.05], offset: [0, 0.1, 0.18, 0.8, 1] };
    const node = show(document.body, "fanfare", frames, FANFARE_MS, delay);
    node.append(emblem.cloneNode(true), Object.assign(document.createElement("b"), { textContent: words }));
    scatter(node, "gilt", 16, 10, 4, 1400, delay + 100);
  }

  function celebrate(level, delay) {
    reached = Number(level.dataset.level);
    fanfare(`Level ${reached}`, level.querySelector(".icon"), "level", delay);
  }

  htmx.on("battle:ended", ({ detail: { value: delay } }) => {
    const { result } = $("#ending").dataset;
    const level = $("#ending [data-level]");
    if (level) celebrate(level, delay + 300);
    // A run has many fights, and only a boss's is an occasion.
    else if (result === "won" && (!$("#onward") || $(".boss"))) fanfare("Victory", $("#result .icon"), "gold", delay + 300);
    if (result !== "won") return;
    for (const figure of all(".left .figure")) if (!hasFallen(figure)) pose(figure, "cheer", 1200, delay);
  });

  function notice() {
    if ($("#turn:not([data-state=over])")) hush(); // Nothing covers a fight.
    if ($(".stage") && $(".stage") !== stage) {
      stage = $(".stage");
      if (!$(".round")) all(".fighter.boss").forEach(enter);
    }
    const level = $("#vitals [data-level]"); // An event or a shrine can bring one too.
    if (level?.dataset.level > reached) celebrate(level);
    else if (level) reached = Number(level.dataset.level);
    if ($("#relics")) {
      const relics = all("#relics .held summary .relic:not(.cursed)");
      const gained = held && relics.find((relic) => !held.includes(relic.dataset.relic));
      if (gained) fanfare(gained.dataset.relic, gained, "relic");
      held = relics.map((relic) => relic.dataset.relic);
    }
    if (!won && $(".victory")) {
      won = true;
      fanfare("Victory", $(".victory .icon"), "won");
    }
  }

  htmx.on("htmx:wsAfterMessage", notice);
  notice();
})();
