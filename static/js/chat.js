// Muting one speaker or the whole chat, which this browser remembers.
(() => {
  const muted = new Set(JSON.parse(localStorage.getItem("muted") ?? "[]"));

  function apply() {
    for (const button of document.querySelectorAll("[data-mute]")) {
      button.ariaPressed = muted.has(button.dataset.mute);
    }
  }

  document.addEventListener("click", ({ target }) => {
    const who = target.closest("[data-mute]")?.dataset.mute;
    if (!who) return;
    if (!muted.delete(who)) muted.add(who);
    localStorage.setItem("muted", JSON.stringify([...muted]));
    apply();
  });

  htmx.on("htmx:wsAfterSend", ({ target }) => target.id === "say" && target.reset());
  htmx.on("htmx:wsAfterMessage", apply);
  apply();
})();
