// Applies filters as they change. Without this script, the form's buttons do the same.
const filters = document.querySelector("#filters");
let opened = new Map();

function refilter(event) {
  // Ticks for the comparison lie inside this form, but belong to another.
  const isTyped = event.target.type === "search";
  if (event.target.form === filters && isTyped === (event.type === "input")) {
    htmx.trigger(filters, "refilter");
  }
}

filters.addEventListener("input", refilter);
filters.addEventListener("change", refilter);
filters.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  for (const name of new Set(formData.keys())) {
    if (formData.getAll(name).every((value) => !value)) formData.delete(name); // a tidy address
  }
});
filters.addEventListener("htmx:beforeSwap", () => {
  opened = new Map([...filters.querySelectorAll("details")].map(({ id, open }) => [id, open]));
});
filters.addEventListener("htmx:afterSwap", () => {
  for (const section of filters.querySelectorAll("details")) {
    section.open = opened.get(section.id) ?? section.open;
  }
});
