SwaggerUIBundle({
  url: document.querySelector("#schema").href,
  dom_id: "#routes",
  defaultModelsExpandDepth: -1,
  syntaxHighlight: false,
  validatorUrl: null,
});
