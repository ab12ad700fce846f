// Once a dungeon fight's last blow has been seen, go on without a click, unless the log is being read.
(() => {
  const PAUSE_MS = 1700;
  let timer;
  htmx.on("htmx:wsAfterMessage", () => {
    const onward = document.getElementById("onward");
    if (!onward) return;
    timer ??= setTimeout(() => {
      if (document.activeElement.id !== "log") location.replace(onward.href);
    }, PAUSE_MS);
  });
})();
