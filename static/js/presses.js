// One intent, one action. This runs before the page is drawn, so that no press is too early for it.
(() => {
  const DOUBLE_MS = 300;
  const ACTS = "a.button, button:not([type=button]), button[hx-post]";
  const root = document.documentElement;
  const last = JSON.parse(sessionStorage.getItem("press") ?? "{}");

  // The second half of a double click lands on this, whatever has taken the first button's place.
  function shield({ x, y, at }) {
    const left = Math.min(DOUBLE_MS, at + DOUBLE_MS - Date.now());
    if (!(left > 0)) return;
    const patch = Object.assign(document.createElement("div"), { className: "shield" });
    patch.style.translate = `${x}px ${y}px`;
    patch.onmousedown = (event) => event.preventDefault();
    root.append(patch);
    setTimeout(() => patch.remove(), left);
  }

  // Kept for the next page, which the second half may reach, and which rings its focus for keys.
  function note(change) {
    sessionStorage.setItem("press", JSON.stringify(Object.assign(last, change)));
    root.classList.toggle("pointing", last.pointing === true);
    root.classList.toggle("keying", last.pointing === false);
  }

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // Presses and choices that need the other scripts wait for them, and then come again in order.
  let ready;
  const early = [];
  function hold(event, button) {
    swallow(event);
    button.classList.add("htmx-request");
    early.push(() => {
      button.classList.remove("htmx-request");
      button.click();
    });
  }
  addEventListener("change", ({ target }) => {
    if (!ready) early.push(() => target.dispatchEvent(new Event("change", { bubbles: true })));
  }, true);
  addEventListener("htmx:load", () => {
    if (ready) return;
    ready = true;
    for (const again of early) again();
  });

  addEventListener("click", (event) => {
    const control = event.target.closest("a.button, button");
    if (!control) return;
    if (event.detail && control.matches(ACTS)) {
      note({ x: event.clientX, y: event.clientY, at: Date.now() });
      shield(last);
    }
    const busy = [control, control.form].some((node) => node?.matches(".htmx-request"));
    if (busy || control.matches("[aria-disabled=true]")) swallow(event);
    else if (!ready && control.matches("[hx-post], [type=button]")) hold(event, control);
  }, true);

  addEventListener("submit", (event) => {
    if (!ready && event.target.matches("[ws-send], [hx-post]")) hold(event, event.submitter);
  }, true);

  // A key that is held down presses once, and one struck twice does not follow a focus that moved.
  let struck = {};
  addEventListener("keydown", (event) => {
    const { key, target, timeStamp } = event;
    if (last.pointing !== false) note({ pointing: false });
    if ((key === "Enter" || key === " ") && target.matches(ACTS)) {
      const twice = struck.inherited === target && timeStamp - struck.at < DOUBLE_MS;
      if (event.repeat || twice) swallow(event);
      else struck = { at: timeStamp };
    }
    const typing = target.matches("input:not([type=radio]), textarea");
    const plain = !(typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey);
    if (plain && /^[1-9]$/.test(key)) document.querySelectorAll("[data-keys] button")[key - 1]?.click();
  }, true);
  addEventListener("focus:inherited", ({ target }) => (struck.inherited = target));
  addEventListener("pointerdown", () => note({ pointing: true }), true);

  // The server acts once on each intent. A press that got no answer keeps its intent for the retry.
  const intents = new WeakMap();
  addEventListener("htmx:configRequest", (event) => {
    const { detail } = event;
    if (detail.verb !== "post" || !["click", "submit"].includes(detail.triggeringEvent?.type)) return;
    if (!intents.has(detail.elt)) intents.set(detail.elt, crypto.getRandomValues(new Uint32Array(4)).join("-"));
    // A repeat of some does nothing anyway.
    if (!detail.elt.matches("[data-repeatable]")) detail.parameters.intent = intents.get(detail.elt);
    // A live page takes its own, and sees to the retry.
    if (document.dispatchEvent(new CustomEvent("press:named", { detail, cancelable: true }))) return;
    event.preventDefault();
    intents.delete(detail.elt);
  });
  addEventListener("htmx:beforeOnLoad", ({ detail }) => intents.delete(detail.elt));

  note({});
  shield(last);
})();
