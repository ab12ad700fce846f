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

  // A line that is refused comes back to the box.
  let sent = "";
  htmx.on("htmx:wsAfterSend", ({ target }) => {
    if (target.id !== "say") return;
    sent = target.text.value;
    target.reset();
  });
  htmx.on("htmx:oobAfterSwap", ({ target }) => {
    if (sent && target.id === "toasts") document.getElementById("say").text.value ||= sent;
    if (["toasts", "chat"].includes(target.id)) sent = "";
  });
  htmx.on("htmx:wsAfterMessage", apply);
  apply();
})();
