const page = document.getElementById("reference");
// With no validatorUrl, Swagger UI would call its makers' site.
window.SwaggerUIBundle({ domNode: page, url: page.dataset.schema, validatorUrl: null });
