const page = document.getElementById("reference");
window.SwaggerUIBundle({
  domNode: page,
  url: page.dataset.schema,
  validatorUrl: null, // or Swagger UI would call its makers' site
  deepLinking: true,
  defaultModelsExpandDepth: -1, // each operation shows its own schemas
  defaultModelExpandDepth: 2,
});
