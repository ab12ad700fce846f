// With every slot full, a new move takes the place of one of its own kind, if there is one.
document.addEventListener("change", ({ target }) => {
  if (target.name !== "move" || !target.checked) return;
  const others = (scope) => [...scope.querySelectorAll("[name=move]:checked")].filter((box) => box !== target);
  const rival = others(target.closest("fieldset")).at(-1);
  if (rival && others(target.form).length >= target.form.dataset.slots) rival.checked = false;
}, true);

// The address has the picks, and a stranger's ways in lead back to it.
htmx.on("htmx:replacedInHistory", ({ detail }) => {
  for (const link of all(".sign-in, #take-name")) link.search = new URLSearchParams({ next: detail.path });
});
