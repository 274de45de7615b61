// The Facts step saves as you go. It says "saved" only of what the server has answered for.
const fields = document.querySelector("#autosave");
const saved = document.querySelector("#saved");

function fail() {
  const notice = Object.assign(document.createElement("p"), { className: "notice error" });
  notice.textContent =
    "Your last change is not saved. You may be offline or signed out, or the draft was submitted. " +
    "What you typed is still here.";
  saved.replaceChildren(notice);
}

for (const event of ["input", "htmx:beforeRequest"]) {
  fields.addEventListener(event, () => document.querySelector("#is-saved")?.remove());
}
fields.addEventListener("htmx:sendError", fail);
saved.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // A redirect to another page, such as that for signing in, also ends with status 200.
  if (!detail.serverResponse.startsWith("<div data-answered>")) {
    detail.shouldSwap = false;
    fail();
  }
});
