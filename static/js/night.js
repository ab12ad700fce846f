// A game night's page and its television: which battle is on screen, and when to go elsewhere.
(() => {
  const LINGER_MS = 4000; // On a battle's end, so that its last blow is seen.
  const DWELL_MS = 20000; // On a battle that no one chose, before a closer one may replace it.
  const RETRY_MS = 1500;
  const first = { ...$("#cue").dataset };
  let { phase } = first;
  let shown, since, endedAt, chosen, wanted, leaving;
  let asked = -Infinity;

  function watch(battle) {
    asked = since = performance.now();
    tell("socket:send", { do: "watch", battle });
  }

  function notice(now) {
    if ($("#code")?.value !== shown) {
      [shown, since, endedAt, wanted] = [$("#code")?.value, now];
      if ($("#battle[data-seat]")) scrollTo(0, 0);
    }
    if ($("#ending[data-result]")) endedAt ??= now;
  }

  function follow() {
    const [cue, now] = [$("#cue").dataset, performance.now()];
    if (leaving) return;
    if (cue.go && cue.go !== first.go) return (leaving = true), location.assign(cue.go);
    if (cue.role !== first.role) return (leaving = true), location.reload();
    if (cue.phase !== phase && (phase = cue.phase) === "over") tell("night:over");
    for (const row of all(`[data-entrant="${cue.me}"]`)) row.classList.add("mine");
    notice(now);
    const called = cue.own && cue.own !== shown;
    const lingering = now - endedAt < LINGER_MS && !(called && !$("#battle[data-seat]"));
    if (lingering || now - asked < RETRY_MS) return;
    if (called) watch(cue.own);
    else if (shown ? endedAt : "battles" in cue) watch("");
    else if (shown && !$("#battle[data-seat]") && shown !== chosen && now - since > DWELL_MS) watch("");
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-watch]");
    if (!button) return;
    watch((wanted = chosen = button.dataset.watch));
    scrollTo(0, 0);
  });

  // A new socket watches nothing, and has not heard what was asked for before it opened.
  htmx.on("connected", () => (wanted ?? shown) && watch(wanted ?? shown));
  htmx.on("htmx:wsAfterMessage", follow);
  setInterval(follow, 250);

  // A phone that sleeps misses its match. Browsers allow this only over HTTPS.
  const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
})();
