// Keeps the page's socket alive. htmx sends the forms and swaps the fragments.
(() => {
  const SIGNED_OUT = 4001;
  const UNWELCOME = 4008;
  const PATIENCE_MS = 3000;
  const offline = document.getElementById("offline");
  let socket, wrapper, watchdog, leaving, knocking;
  let opened = 0;

  const pause = () => 400 + 800 * Math.random();
  htmx.config.wsReconnectDelay = () => 2 ** 31 - 1; // Never: `reconnect` sees to it.

  htmx.createWebSocket = () => {
    const url = new URL(`/ws${location.pathname}`, location.href.replace("http", "ws"));
    document.dispatchEvent(new CustomEvent("socket:address", { detail: url }));
    socket = new WebSocket(url);
    expectAnswer();
    return socket;
  };

  // A connection that died while the phone slept never says so. Silence is the only sign.
  function expectAnswer() {
    watchdog ??= setTimeout(reconnect, PATIENCE_MS);
  }

  function answered() {
    clearTimeout(watchdog);
    watchdog = undefined;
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

  htmx.on("htmx:wsOpen", (event) => {
    wrapper = event.detail.socketWrapper;
    answered();
    offline.textContent = "";
    htmx.trigger(document.body, "connected");
    if (opened++) htmx.trigger(document.body, "reconnected");
  });

  htmx.on("htmx:wsClose", ({ detail }) => {
    const { code } = detail.event;
    wrapper = detail.socketWrapper;
    answered();
    if (leaving) return;
    if (code === SIGNED_OUT) return setTimeout(() => leaving || location.reload(), 300);
    offline.textContent = code === UNWELCOME ? "Disconnected. Reload to go on." : "Reconnecting…";
    if (code !== UNWELCOME) setTimeout(reconnect, pause());
  });

  htmx.on("htmx:wsBeforeMessage", answered);
  htmx.on("htmx:wsAfterSend", ping);
  htmx.on("socket:ping", ping);
  htmx.on("socket:send", ({ detail }) => {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(detail.value);
    ping();
  });
  htmx.on("socket:replay", ({ detail }) => socket.dispatchEvent(new MessageEvent("message", { data: detail.value })));
  addEventListener("online", ping);
  addEventListener("offline", ping);
  document.addEventListener("visibilitychange", ping);
  addEventListener("beforeunload", () => (leaving = true));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
