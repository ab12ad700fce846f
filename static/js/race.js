// A racer's dungeon: joining the race's board to the page's socket, and going back when it is over.
(() => {
  const LINGER_MS = 6000;
  const { code } = document.currentScript.dataset;
  let raced, leaving;

  document.addEventListener("socket:address", ({ detail: url }) => url.searchParams.set("race", code));

  // The frames are read, since live.js may hold them back. Whoever comes to read an ended run may stay.
  htmx.on("htmx:wsBeforeMessage", ({ detail }) => {
    const [board, room] = detail.message.match(/<div id="race"[^>]*?(?:data-go="([^"]+)")?>/) ?? [];
    raced ||= board && !room;
    if (raced && room) leaving ??= setTimeout(() => location.assign(room), LINGER_MS);
  });
})();
