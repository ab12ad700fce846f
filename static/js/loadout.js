// With every slot full, a new move takes the place of one of its own kind, if there is one.
document.addEventListener("change", ({ target }) => {
  if (target.name !== "move" || !target.checked) return;
  const others = (scope) => [...scope.querySelectorAll("[name=move]:checked")].filter((box) => box !== target);
  const rival = others(target.closest("fieldset")).at(-1);
  if (rival && others(target.form).length >= target.form.dataset.slots) rival.checked = false;
}, true);
