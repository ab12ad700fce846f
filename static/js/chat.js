// The chat panel. The server keeps who is muted, and sends the lines as this player sees them.
(() => {
  const order = (what, speaker) => htmx.trigger(document.body, "socket:send", { value: JSON.stringify({ do: what, speaker }) });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-mute]");
    if (button) order(button.ariaPressed === "true" ? "unmute" : "mute", button.dataset.mute);
  });

  // Mutes that 0.1.0 left in this browser go to the account.
  function handOver() {
    if (document.body.matches(".stranger")) return;
    for (const who of JSON.parse(localStorage.getItem("muted") ?? "[]")) order("mute", who === "all" ? 0 : who);
    localStorage.removeItem("muted");
  }

  // A line that is refused comes back to the box.
  let sent = "";
  htmx.on("htmx:wsAfterSend", ({ target }) => {
    if (target.id !== "say") return;
    sent = target.text.value;
    target.reset();
  });
  htmx.on("htmx:oobBeforeSwap", ({ target }) => {
    if (sent && target.id === "toasts") document.getElementById("say").text.value ||= sent;
    if (["toasts", "chat"].includes(target.id)) sent = "";
    if (target.id === "chat") handOver();
  });
})();
