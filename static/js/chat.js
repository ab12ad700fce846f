// The chat panel. The server keeps who is muted, and sends the lines as this player sees them.
(() => {
  const order = (what, speaker) => tell("socket:send", { do: what, speaker });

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

  // A line leaves the box at once, or a second press would say it twice while the socket opens.
  // It comes back if it is refused, or if its connection dies before the answer.
  let sent = "";
  function giveBack() {
    if (sent) $("#say").text.value ||= sent;
    sent = "";
  }
  htmx.on("htmx:wsConfigSend", ({ target }) => target.id === "say" && target.reset());
  htmx.on("htmx:wsAfterSend", ({ target, detail }) => {
    if (target.id === "say") sent = JSON.parse(detail.message).text;
  });
  htmx.on("reconnected", giveBack);
  htmx.on("htmx:oobBeforeSwap", ({ target }) => {
    if (target.id === "toasts") giveBack();
    if (target.id !== "chat") return;
    sent = "";
    handOver();
  });
})();
