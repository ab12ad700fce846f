// Tells a screen reader what the stage shows and the log does not: intents, readiness, tips, the clock.
(() => {
  const announcer = $("#announcer");
  const words = (node) => node.textContent.replace("→", "at").replace(/\s+/g, " ").trim();
  let told = [];
  let moment;

  function facts() {
    const tags = all(".fighter:not(.me) .flag > span").map(
      (tag) => `${words(tag.closest(".fighter").querySelector(".who strong"))}: ${words(tag)}.`,
    );
    const hurry = all("[data-state=choose] .urgent").map(() => "Time is nearly up.");
    const asked = all("#again").map(words).filter((label) => label !== "Rematch");
    return [...tags, ...all("#tip").map(words), ...hurry, ...asked].filter(Boolean);
  }

  // Each fact is told once in a round.
  function announce() {
    const battle = $("#battle");
    if (!battle) return;
    const now = `${battle.querySelector("#code").value} ${battle.querySelector("#turn input").value}`;
    if (now !== moment) told = [];
    moment = now;
    const fresh = facts().filter((fact) => !told.includes(fact));
    told.push(...fresh);
    if (fresh.length) announcer.replaceChildren(fresh.join(" "));
  }

  htmx.on("htmx:wsAfterMessage", announce);
  setInterval(announce, 1000);
})();
