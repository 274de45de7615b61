// Draws each Vega-Lite chart from the JSON inside it. `ast` avoids eval, which the CSP forbids.
const CHART_OPTIONS = {
  ast: true,
  actions: false,
  renderer: "svg",
  defaultStyle: false,
  tooltip: { disableDefaultStyle: true },
};

document.fonts.ready.then(() => {
  for (const source of document.querySelectorAll(".chart > script")) {
    vegaEmbed(source.parentElement, JSON.parse(source.textContent), CHART_OPTIONS);
  }
});
