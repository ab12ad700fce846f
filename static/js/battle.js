// The live battle screen: aiming, the clock, the tab's title, and a move that must not be lost.
(() => {
  const QUIET_MS = 2000;
  const URGENT_SECONDS = 10;
  const STEP_MS = 4000; // A greater difference is a clock that was set, and not a slow line.
  const entries = () => all("#log .round");
  const radios = (selector, fallen) => all(selector).filter((radio) => hasFallen(radio) === fallen);
  const state = () => $("#turn").dataset.state;
  const alone = () => $("main > #battle"); // Or it is within a run's page, or a game night's.
  const moment = () => `${$("#code").dataset.path} ${$("#turn input").value}`;
  // The server wrote its time between our request and its answer, however long the scripts took since.
  const [{ requestStart, responseStart }] = performance.getEntriesByType("navigation");
  const written = Date.now() - performance.now() + (requestStart + responseStart) / 2;
  let stamp = $("#server-time");
  let skew = stamp.content * 1000 - written;
  const YOUR_MOVE = "● Your move · ";
  let heard = Date.now();
  let path, shown, unanswered, aiming;

  document.addEventListener("socket:address", ({ detail: { searchParams: query } }) => {
    if (!$("#battle")) return;
    query.set("entries", entries().length);
    if ($("#battle").dataset.seat) query.set("seated", 1);
  });

  // The page's first battle, a rematch, or the next fight of a run.
  function adopt() {
    path = $("#code").dataset.path;
    shown = entries().length;
    unanswered = null;
    lock();
    $(".give-up")?.removeAttribute("open");
    if (alone()) history.replaceState(null, "", path);
    if (!document.activeElement.closest("#say")) focusFirstMove();
    if ($("#battle[data-seat]")) tell("battle:joined");
  }

  function settle() {
    document.title = (state() === "choose" ? YOUR_MOVE : "") + document.title.replace(YOUR_MOVE, "");
    $("#log").scrollTop = $("#log").scrollHeight;
    // The target is the first foe who stands, until the player picks another.
    const standing = radios("[name=foe]", false);
    if (standing.length && !standing.some((radio) => radio.checked)) {
      standing[0].checked = true;
      if (aiming === "foe") standing[0].focus({ preventScroll: true });
    }
    nameWhomHelped();
    // The desk never shrinks, so the log stays put when the moves give way to the ending.
    $(".desk").style.minHeight = `${$(".desk").offsetHeight}px`;
  }

  // A move that helps says whom, unless that is the player. A raise goes to one who has fallen.
  function nameWhomHelped() {
    for (const button of all(".move.helps")) {
      const [radio] = button.matches(".raise")
        ? [...radios("[name=ally]:checked", true), ...radios("[name=ally]", true)]
        : radios(".fighter:not(.me) [name=ally]:checked", false);
      button.querySelector("[id^=gist]").dataset.whom = radio ? `→ ${radio.dataset.name}: ` : "";
    }
  }

  // A pick locks the moves at once, and then the turn says whether it was stored.
  function lock() {
    const picked = unanswered?.move ?? $("#turn").dataset.picked;
    const closed = picked !== undefined || state() !== "choose";
    const [atFallen] = radios("[name=ally]:checked", true);
    for (const button of all(".move")) {
      const misaimed = atFallen && button.matches(".helps:not(.raise)");
      button.ariaDisabled = closed || misaimed || button.querySelector(".obstacle") ? true : null;
      button.classList.toggle("picked", button.value === picked);
    }
  }

  function focusFirstMove() {
    ($(".move:not([aria-disabled])") ?? $(".move"))?.focus({ preventScroll: true });
  }

  function followServerTime() {
    if ($("#server-time") === stamp) return;
    stamp = $("#server-time");
    const told = stamp.content * 1000 - Date.now();
    if (Math.abs(told - skew) > STEP_MS) skew = told;
  }

  function tick() {
    for (const clock of all("[role=timer][data-deadline]")) {
      const left = Math.max(0, Math.ceil(clock.dataset.deadline - (Date.now() + skew) / 1000));
      clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      clock.classList.toggle("urgent", left <= URGENT_SECONDS);
    }
    if ($("#turn[data-state=wait]") && Date.now() - heard > QUIET_MS) {
      heard = Date.now();
      tell("socket:ping");
    }
  }

  htmx.on("htmx:wsConfigSend", (event) => {
    event.detail.messageBody = JSON.stringify(event.detail.parameters);
    if (event.target.id === "controls") {
      const { messageBody: message, parameters: { move } } = event.detail;
      unanswered = { moment: moment(), message, move };
      lock();
    }
    event.target.closest(".menu")?.removeAttribute("open");
  });

  htmx.on("htmx:wsBeforeMessage", () => (aiming = document.activeElement.name));

  htmx.on("htmx:wsAfterMessage", ({ detail }) => {
    heard = Date.now();
    followServerTime();
    tick();
    if (detail.message === "pong" || !$("#turn")) return;
    if ($("#code").dataset.path !== path) adopt();
    if (unanswered && (unanswered.moment !== moment() || state() !== "choose")) unanswered = null;
    // All of the moves come again after a refusal.
    if (unanswered && !unanswered.again && detail.message.includes('id="moves"')) delete unanswered.move;
    const fresh = entries().slice(shown);
    // Each round begins aimed at oneself, so that no potion goes to last round's ally.
    if (fresh.length && $(".me [name=ally]")) $(".me [name=ally]").checked = true;
    lock();
    if (unanswered?.again) detail.socketWrapper.send(unanswered.message);
    if (unanswered) unanswered.again = false;
    shown = entries().length;
    const played = fresh.findLast((entry) => entry.dataset.round);
    const lasts = played ? actOut(played) : 0;
    if (fresh.at(-1)?.matches(".closing")) {
      sound.play($("#ending").dataset.result, lasts);
      const next = $("#onward") ?? $("#result");
      const concerned = alone() || $("#battle[data-seat]");
      if (concerned && !document.activeElement.closest("#say, #log")) next.focus({ preventScroll: true });
      htmx.trigger(next, "focus:inherited");
      tell("battle:ended", lasts);
    }
    settle();
  });

  // A move sent into a dead connection goes again. The server counts it once.
  htmx.on("connected", () => unanswered && (unanswered.again = true));

  document.addEventListener("change", ({ target }) => {
    if (target.name !== "ally") return;
    lock();
    nameWhomHelped();
  });

  // Enter on a target would send the form, and so play its first move.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".fighter > input")) return;
    event.preventDefault();
    event.target.checked = true;
    focusFirstMove();
  });

  matchMedia("(orientation: portrait)").onchange = () => $(".desk")?.style.removeProperty("min-height");

  setInterval(tick, 500);
  tick();
  if ($("#battle")) {
    adopt();
    settle();
  }
})();
