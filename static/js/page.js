// What every page needs beyond htmx: messages, events pushed by the server, focus, copying.
(() => {
  const toasts = document.getElementById("toasts");
  const TOAST_MS = 8000;

  function fail() {
    toasts.replaceChildren(document.getElementById("failure").content.cloneNode(true));
  }

  // A refusal names its own target. Any other error must not be swapped in, nor go unseen.
  htmx.on("htmx:beforeSwap", ({ detail }) => {
    if (detail.xhr.status < 400) return;
    detail.isError = false;
    detail.shouldSwap = detail.xhr.getResponseHeader("HX-Retarget") === "#toasts";
    detail.selectOverride = ".toast";
    if (!detail.shouldSwap) fail();
  });
  for (const name of ["htmx:sendError", "htmx:timeout"]) {
    htmx.on(name, ({ detail }) => detail.requestConfig.triggeringEvent?.isTrusted && fail());
  }

  function expire() {
    for (const toast of toasts.querySelectorAll(".toast:not(:has(a, button.button))")) {
      setTimeout(() => toast.remove(), TOAST_MS);
    }
  }
  new MutationObserver(expire).observe(toasts, { childList: true });
  expire();

  htmx.on("htmx:oobBeforeSwap", ({ detail }) => {
    const fresh = detail.fragment.firstElementChild;
    if (detail.target.id === "fire") htmx.trigger(document.body, fresh.dataset.event);
    // Swapping in an equal part could only cost a click that is under way.
    if (fresh?.isEqualNode(detail.target)) detail.shouldSwap = false;
  });

  // When a swap takes away the focused element, its successor or its part takes the focus.
  let trail = [];
  function remember() {
    trail = [];
    for (let node = document.activeElement; node; node = node.parentElement) {
      if (node.id) trail.push(node.id);
    }
  }
  function refocus() {
    if (document.activeElement !== document.body) return;
    const heirs = trail.map((id) => document.getElementById(id));
    const heir = heirs.find((node) => node?.checkVisibility() && !node.disabled);
    if (heir && heir.tabIndex < 0) heir.tabIndex = -1;
    heir?.focus({ preventScroll: true });
  }
  for (const name of ["htmx:wsBeforeMessage", "htmx:beforeSwap"]) htmx.on(name, remember);
  for (const name of ["htmx:wsAfterMessage", "htmx:afterSettle"]) htmx.on(name, refocus);

  document.addEventListener("click", ({ target }) => {
    target.closest("[data-dismiss]")?.parentElement.remove();
    for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
    const copier = target.closest("[data-copy]");
    if (copier) {
      // The clipboard API is missing on the plain-HTTP pages of a LAN, and this works on both.
      document.getElementById(copier.dataset.copy).select();
      if (document.execCommand("copy")) copier.lastElementChild.textContent = "Copied";
    }
  });
})();
