// The party's panel: joining it to the page's socket, following the party into a fight, and chat on a phone.
(() => {
  const $ = (id) => document.getElementById(id);
  const { party, room } = $("party").dataset;
  const toggle = $("chat-toggle");

  document.addEventListener("socket:address", ({ detail: url }) => url.searchParams.set("party", party));

  // The run's own page turns into the fight by itself.
  htmx.on("party-fights", () => $("announcer") || location.assign(room));

  toggle.addEventListener("click", () => {
    toggle.ariaExpanded = String(toggle.ariaExpanded !== "true");
    toggle.classList.remove("primary");
    $("last-said").textContent = "";
  });

  // While the chat is folded away, its newest line shows beside the button.
  let latest;
  new MutationObserver(() => {
    const line = $("chat").querySelector("p"), id = line.querySelector("button")?.id ?? "";
    if (latest !== undefined && id !== latest && id) {
      $("last-said").textContent = line.textContent;
      toggle.classList.toggle("primary", toggle.ariaExpanded !== "true");
    }
    latest = id;
  }).observe($("chat"), { childList: true });
})();
