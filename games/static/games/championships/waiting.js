// A home with no championship goes without its scripts and styles, so it loads again when one starts.

document.addEventListener("followed", () => document.querySelector(".night") && location.reload());
