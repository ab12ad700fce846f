// When a swap takes away the focused control, the nearest thing to do takes the focus,
// unless the part around it names an heir, such as the outcome that is to be read first.
// A fold that has an id stays open.
(() => {
  const CONTROLS = "a[href], button, input:not([type=hidden]), select, summary";
  const controlsIn = (node) => [...node.querySelectorAll(CONTROLS)];
  const usable = (node) =>
    !node.disabled && node.getClientRects().length && !node.closest("details:not([open]) > :not(summary)");
  let trail = [];
  let unfolded = [];

  // The focused element's place in each of the named parts around it, from the inside out.
  function remember() {
    const focused = document.activeElement;
    trail = [];
    unfolded = all("details[id][open]").map((fold) => fold.id);
    for (let node = focused; node; node = node.parentElement) {
      if (node.id) trail.push([node.id, node === focused ? null : controlsIn(node).indexOf(focused)]);
    }
  }

  function heirIn([id, place]) {
    const node = document.getElementById(id);
    if (!node) return;
    if (place === null) return usable(node) && node;
    if (node.dataset.heir) return document.getElementById(node.dataset.heir);
    const controls = controlsIn(node);
    const from = Math.max(0, place);
    return [...controls.slice(from), ...controls.slice(0, from).reverse()].find(usable);
  }

  function refocus() {
    for (const id of unfolded.splice(0)) document.getElementById(id)?.setAttribute("open", "");
    const focused = document.activeElement;
    if (focused !== document.body && usable(focused)) return;
    for (const [index, step] of trail.entries()) {
      const heir = heirIn(step);
      if (!heir) continue;
      heir.focus({ preventScroll: document.documentElement.matches(".pointing") });
      if (index || step[1] !== null) htmx.trigger(heir, "focus:inherited");
      return;
    }
  }

  for (const name of ["htmx:wsBeforeMessage", "htmx:beforeSwap"]) htmx.on(name, remember);
  for (const name of ["htmx:wsAfterMessage", "htmx:afterSettle"]) htmx.on(name, refocus);
})();
