// The party's panel: joining it to the page's socket, following the party into a fight, and chat on a phone.
(() => {
  const SHOWN_MS = 10000;
  const { party, room } = $("#party").dataset;
  const toggle = $("#chat-toggle");

  document.addEventListener("socket:address", ({ detail: url }) => url.searchParams.set("party", party));

  // The run's own page turns into the fight by itself.
  htmx.on("party-fights", () => {
    if (!$("#announcer")) location.assign(room);
    toggle.ariaExpanded = String($("#say").text.value !== ""); // Open, it would cover the stage.
  });

  toggle.addEventListener("click", () => {
    toggle.ariaExpanded = String(toggle.ariaExpanded !== "true");
    toggle.classList.remove("primary");
    $("#last-said").textContent = "";
  });

  // While the chat is folded away, a new line shows for a while, and lights the button.
  let latest, fading;
  new MutationObserver(() => {
    const line = $("#chat").querySelector("p");
    const id = line.querySelector("button")?.id ?? "";
    if (id && latest !== undefined && id !== latest && !$("#chat").offsetParent) {
      $("#last-said").textContent = [...line.children].map((part) => part.textContent).join(": ");
      toggle.classList.add("primary");
      clearTimeout(fading);
      fading = setTimeout(() => ($("#last-said").textContent = ""), SHOWN_MS);
    }
    latest = id;
  }).observe($("#chat"), { childList: true });
})();
