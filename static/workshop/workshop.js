// Paints the picker's pictures in the form's two colours, and makes a failed request visible.

function paint() {
  const { colour, accent } = document.querySelector(".picker input").form.elements;
  for (const picture of document.querySelectorAll(".picker img")) {
    const url = new URL(picture.src);
    url.searchParams.set("main", colour.value.slice(1));
    url.searchParams.set("accent", accent.value.slice(1));
    picture.src = url;
  }
  const chosen = document.querySelector(".picker input:checked + img");
  preview.hidden = !chosen;
  if (chosen) preview.src = chosen.src;
}

const preview = Object.assign(new Image(), { className: "preview", alt: "The chosen picture" });
const picker = document.querySelector("div.picker");
if (picker) {
  picker.before(preview);
  picker.closest("fieldset.module").addEventListener("change", paint);
  paint();
}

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
