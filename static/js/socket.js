// Keeps the page's socket alive. htmx sends the forms and swaps the fragments.
(() => {
  const RELOAD = 4001;
  const UNWELCOME = 4008;
  const PATIENCE_MS = 3000;
  const UNANSWERED_MS = 1000;
  const LONGEST_PRESS_MS = 5000;
  const LEAVING_MS = 10000; // A page that is still here by then was stopped from leaving.
  const TAP_MS = 100; // A finger's click comes a little after it lifts.
  const offline = $("#offline");
  let socket, wrapper, watchdog, pinging, knocking, held, releasing;
  let left = -Infinity;
  let opened = 0;

  const pause = () => 400 + 800 * Math.random();
  htmx.config.wsReconnectDelay = () => 2 ** 31 - 1; // Never: `reconnect` sees to it.

  htmx.createWebSocket = () => {
    const url = new URL(`/ws${location.pathname}`, location.href.replace("http", "ws"));
    url.searchParams.set("release", document.body.dataset.release);
    document.dispatchEvent(new CustomEvent("socket:address", { detail: url }));
    socket = new WebSocket(url);
    socket.addEventListener("message", holdBack);
    held &&= []; // The new socket sends whatever the page lacks.
    expectAnswer();
    return socket;
  };

  const replay = (data) => socket.dispatchEvent(new MessageEvent("message", { data }));

  // A swap between a press and its release would cost the click, so frames wait for the release.
  function holdBack(event) {
    if (!held || !event.isTrusted) return;
    event.stopImmediatePropagation();
    answered();
    held.push(event.data);
  }

  function hold(ms) {
    held ??= [];
    clearTimeout(releasing);
    releasing = setTimeout(() => {
      const frames = held;
      held = undefined;
      frames.forEach(replay);
    }, ms);
  }

  const pressed = ({ target }) => target.closest("a, button") && hold(LONGEST_PRESS_MS);
  addEventListener("pointerdown", pressed, true);
  addEventListener("keydown", (event) => event.key === " " && pressed(event), true);
  for (const name of ["pointerup", "pointercancel", "keyup"]) addEventListener(name, () => held && hold(TAP_MS), true);
  addEventListener("click", () => held && hold(0), true);

  // What this page's own form has changed is for the next page to show. An iPhone has no `beforeunload`.
  function leave() {
    left = performance.now();
    hold(PATIENCE_MS);
  }
  addEventListener("beforeunload", leave);
  addEventListener("submit", (event) => event.defaultPrevented || leave());

  // A connection that died while the phone slept never says so. Silence is the only sign.
  function expectAnswer() {
    watchdog ??= setTimeout(reconnect, PATIENCE_MS);
  }

  function answered() {
    clearTimeout(watchdog);
    clearTimeout(pinging);
    watchdog = pinging = undefined;
  }

  // Firefox spaces out failed sockets by up to a minute, so none is opened until the server answers.
  async function reconnect() {
    answered();
    offline.textContent = "Reconnecting…";
    if (!wrapper) return socket.close();
    if (knocking) return;
    knocking = true;
    socket.onclose = socket.onopen = null;
    socket.close();
    while (!(await serverIsThere())) await new Promise((resume) => setTimeout(resume, pause()));
    knocking = false;
    wrapper.reconnect();
  }

  function serverIsThere() {
    const asked = fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
    return asked.then((answer) => answer.ok, () => false);
  }

  function ping() {
    if (socket?.readyState !== WebSocket.OPEN || document.hidden) return;
    socket.send("ping");
    expectAnswer();
  }

  // Nearly everything that is sent is answered with a frame, which is as good as a pong.
  function pingIfUnanswered() {
    pinging ??= setTimeout(() => {
      pinging = undefined;
      ping();
    }, UNANSWERED_MS);
  }

  htmx.on("htmx:wsOpen", (event) => {
    wrapper = event.detail.socketWrapper;
    answered();
    offline.textContent = "";
    tell("connected");
    if (opened++) tell("reconnected");
  });

  htmx.on("htmx:wsClose", ({ detail }) => {
    const { code } = detail.event;
    wrapper = detail.socketWrapper;
    answered();
    setTimeout(closed, code === RELOAD ? 300 : 0, code);
  });

  function closed(code) {
    if (performance.now() - left < LEAVING_MS) return setTimeout(closed, pause(), code);
    if (code === RELOAD) return location.reload();
    offline.textContent = code === UNWELCOME ? "Disconnected. Reload to go on." : "Reconnecting…";
    if (code !== UNWELCOME) setTimeout(reconnect, pause());
  }

  htmx.on("htmx:wsBeforeMessage", answered);
  htmx.on("htmx:wsAfterSend", pingIfUnanswered);
  htmx.on("socket:ping", ping);
  htmx.on("socket:send", ({ detail: { value } }) => {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(typeof value === "string" ? value : JSON.stringify(value));
    pingIfUnanswered();
  });
  htmx.on("socket:replay", ({ detail }) => replay(detail.value));
  addEventListener("online", ping);
  addEventListener("offline", ping);
  document.addEventListener("visibilitychange", ping);
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
