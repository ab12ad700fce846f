// What every page needs beyond htmx: messages, events pushed by the server, copying.
const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const tell = (name, value) => htmx.trigger(document.body, name, { value }); // Any script may listen.

(() => {
  const toasts = $("#toasts");
  const TOAST_MS = 8000;

  function fail() {
    toasts.replaceChildren($("#failure").content.cloneNode(true));
  }

  // A refusal is a toast. Any other error must not be swapped in, nor go unseen.
  function answered(event) {
    const { xhr } = event.detail;
    if (xhr.status < 400) return;
    event.preventDefault();
    if (xhr.getResponseHeader("HX-Retarget") === "#toasts") htmx.swap(toasts, xhr.response, { swapStyle: "innerHTML" });
    else fail();
  }
  const unanswered = ({ detail }) => ["click", "submit", "change"].includes(detail.requestConfig.triggeringEvent?.type) && fail();

  // On the button itself: the socket may replace it meanwhile, and then its events reach nothing else.
  htmx.on("htmx:beforeSend", ({ target }) => {
    htmx.on(target, "htmx:beforeOnLoad", answered);
    for (const name of ["htmx:sendError", "htmx:timeout"]) htmx.on(target, name, unanswered);
  });

  function expire() {
    for (const toast of toasts.children) {
      if (!toast.querySelector(".button")) setTimeout(() => toast.remove(), TOAST_MS);
    }
  }
  new MutationObserver(expire).observe(toasts, { childList: true });
  expire();

  htmx.on("htmx:oobBeforeSwap", ({ detail }) => {
    const fresh = detail.fragment.firstElementChild;
    if (detail.target.id === "fire") tell(fresh.dataset.event);
    // Swapping in an equal part could only cost a click that is under way.
    if (fresh?.isEqualNode(detail.target)) detail.shouldSwap = false;
  });

  // No one announces a fight or a seat to a player's other tabs, so the tab that has it does.
  // One that is out of sight, or on another device, looks again when it is seen.
  const tabs = new BroadcastChannel("tabs");
  const lookAgain = () => document.hidden || tell("outdated");
  tabs.onmessage = lookAgain;
  document.addEventListener("visibilitychange", lookAgain);
  htmx.on("reconnected", lookAgain);
  htmx.on("battle:joined", () => tabs.postMessage(""));
  tabs.postMessage("");

  // Away from a live page, a button that leads to one does so once it has been answered.
  htmx.on("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
    if (elt.dataset.go && xhr.status === 200 && !$("#live")) location.assign(elt.dataset.go);
  });

  document.addEventListener("click", ({ target }) => {
    target.closest("[data-dismiss]")?.parentElement.remove();
    for (const menu of all(".menu[open]")) menu.open = menu.contains(target);
    const copier = target.closest("[data-copy]");
    if (copier) {
      // The clipboard API is missing on the plain-HTTP pages of a LAN, and this works on both.
      document.getElementById(copier.dataset.copy).select();
      if (document.execCommand("copy")) copier.lastElementChild.textContent = "Copied";
    }
  });
})();
