// "Surprise me" picks any option of each feature.
$("#shuffle").addEventListener("click", ({ currentTarget: { form } }) => {
  for (const { elements } of form.querySelectorAll("fieldset")) elements[Math.floor(Math.random() * elements.length)].checked = true;
  htmx.trigger(form, "change");
});
