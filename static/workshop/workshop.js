// Paints the gallery's pictures in the form's two colours, and makes a failed request visible.

const preview = Object.assign(new Image(), { className: "preview", alt: "The chosen picture" });

function paint() {
  const picker = document.querySelector(".gallery div.picker");
  if (!picker) return;
  const { colour, accent } = picker.closest("form").elements;
  const chosen = picker.querySelector("input:checked + img");
  for (const picture of accent ? picker.querySelectorAll("img") : []) {
    const url = new URL(picture.src);
    // An upload is a large file, so only the chosen one is fetched again.
    if (url.pathname.includes("/own-") && picture !== chosen) continue;
    url.searchParams.set("main", colour.value.slice(1));
    url.searchParams.set("accent", accent.value.slice(1));
    picture.src = url;
  }
  picker.before(preview);
  preview.hidden = !chosen;
  if (chosen) preview.src = chosen.src;
}

paint();
document.querySelector(".gallery")?.closest("fieldset.module").addEventListener("change", paint);
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!target.matches(".gallery")) return;
  paint();
  target.querySelector("input:checked").focus();
});

function complain({ detail }, text) {
  detail.target.replaceChildren(
    Object.assign(document.createElement("p"), { className: "errornote", textContent: text }),
  );
}

document.addEventListener("htmx:sendError", (event) =>
  complain(event, "That could not be sent. If you have edited a file, choose it again."),
);
document.addEventListener("htmx:responseError", (event) =>
  complain(event, `The server refused that (${event.detail.xhr.status}). Reload and try again.`),
);
document.addEventListener("htmx:beforeSwap", (event) => {
  if (!event.detail.xhr.responseURL.includes("/login/")) return;
  event.detail.shouldSwap = false;
  complain(event, "You have been signed out. Sign in again in another tab, then try again.");
});
// A double click on Save would add a row, and then be refused because the name is taken.
document.querySelector(".change-form #content form")?.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.type === "submit") event.preventDefault();
});
// Choosing the same file again after mending it must count as a change.
document.getElementById("files")?.addEventListener("click", ({ target }) => {
  target.value = "";
  document.getElementById("preview").replaceChildren();
});
document.addEventListener("click", ({ target }) => {
  if (target.id === "upload") target.value = "";
});
// The server would cut off so large a request, and the browser could not say why.
document.addEventListener("htmx:confirm", (event) => {
  const input = event.target.matches("input") ? event.target : event.target.elements?.files;
  const size = [...(input?.files ?? [])].reduce((sum, file) => sum + file.size, 0);
  if (!size || size <= input.dataset.most) return;
  event.preventDefault();
  const [is, most] = [size, input.dataset.most].map((bytes) => Math.ceil(bytes / 1e5) / 10);
  complain(event, `That is ${is} MB, and at most ${most} MB can be sent at once.`);
});
// A folded part of a form is open if it holds anything.
for (const part of document.querySelectorAll("fieldset.collapse > details")) {
  part.open ||= [...part.querySelectorAll("select, textarea")].some((field) => field.value);
}
// Django's tables of related rows name their fields only by a column. A new row is a copy of one here.
for (const field of document.querySelectorAll(".tabular td :is(input, select, textarea)")) {
  const heading = field.closest("table").rows[0].cells[field.closest("td").cellIndex];
  field.setAttribute("aria-label", heading.textContent.trim());
}
for (const heading of document.querySelectorAll(".tabular th:empty")) heading.setAttribute("role", "cell");
