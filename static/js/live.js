// A page that its socket keeps true: going between its drawings, and letting a fight's end be seen.
(() => {
  const LATE_MS = 1500;
  const BREATH_MS = 500;
  const WHOLE = '<div id="live"';
  const suffix = document.title.slice($("#live").dataset.title.length);
  let shown = $("#live");
  let wanted, late, waiting, released, timer;

  const path = () => wanted ?? shown.dataset.path;
  const ask = () => tell("socket:send", `go ${path()}`);

  function go(to) {
    wanted = to === shown.dataset.path ? undefined : to;
    ask();
  }

  document.addEventListener("socket:address", ({ detail: url }) => {
    url.pathname = `/ws${path()}`;
    url.searchParams.set("drawn", shown.dataset.name);
    waiting = undefined; // The new socket sends whatever the page lacks.
  });
  // There is no way back out of a fight, so its address stays.
  addEventListener("popstate", () => ($("#battle") ? history.replaceState(null, "", path()) : go(location.pathname)));

  document.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    const control = event.target.closest("[data-go], #onward");
    if (!control) return;
    event.preventDefault();
    if (control.id === "onward") return release(true);
    history.pushState(null, "", control.dataset.go);
    go(control.dataset.go);
  });

  // A press goes over the socket, and again over the next one if it is not answered.
  const pressed = [];
  const send = ({ message }) => tell("socket:send", message);
  document.addEventListener("press:named", (event) => {
    const { elt, path, formData } = event.detail;
    if (!elt.matches("#live [hx-swap=none]")) return;
    event.preventDefault();
    elt.classList.add("htmx-request");
    pressed.push({ elt, message: `do ${path}?${new URLSearchParams(formData)}` });
    send(pressed.at(-1));
  });
  htmx.on("connected", () => {
    pressed.forEach(send);
    if (wanted) ask();
  });
  for (const name of ["press:done", "press:refused"]) {
    htmx.on(name, () => pressed.shift()?.elt.classList.remove("htmx-request"));
  }

  // What follows a fight is here at once, and waits for the last blow to be seen, or for a press.
  htmx.on("htmx:wsBeforeMessage", (event) => {
    const { message } = event.detail;
    if (message === "pong") return;
    clearTimeout(late);
    const at = message.indexOf(WHOLE);
    if (!waiting && at === 0 && $("#onward") && !released) waiting = [];
    if (waiting) waiting.push(message);
    else if (at <= 0) return;
    else for (const piece of [message.slice(0, at), message.slice(at)]) tell("socket:replay", piece);
    event.preventDefault();
  });

  htmx.on("battle:ended", ({ detail }) => {
    const soon = () => document.activeElement.id !== "log" && release();
    if ($("#onward[data-soon]")) timer = setTimeout(soon, detail.value + BREATH_MS);
  });

  function release(pressed) {
    const messages = waiting;
    // The log goes with the fight, so a screen reader is left its last lines to finish.
    const last = all("#log .round").slice(-2);
    $("#announcer").textContent = last.map((round) => round.textContent).join(" ");
    [waiting, released] = [undefined, true];
    for (const message of messages ?? []) tell("socket:replay", message);
    if (!messages) pressed ? ask() : (late = setTimeout(ask, LATE_MS));
  }

  function focusFirst() {
    $("[data-first]")?.focus({ preventScroll: true });
  }

  htmx.on("htmx:wsAfterMessage", () => {
    if ($("#live") === shown) return;
    const before = shown.dataset.path;
    shown = $("#live");
    released = false;
    clearTimeout(timer);
    const { path: now, title } = shown.dataset;
    if (wanted || now !== before) history.replaceState(null, "", now);
    wanted = undefined;
    document.title = title + suffix;
    scrollTo(0, 0);
    focusFirst();
  });

  if (document.activeElement === document.body) focusFirst();
})();
