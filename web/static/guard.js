// What must hold from the first moment, with or without the wasm.

addEventListener("beforeunload", (event) => {
  const isLoading = document.getElementById("loading") !== null;
  if (isLoading ? document.querySelector("textarea")?.value : document.body.hasAttribute("data-entered")) event.preventDefault();
});

// A file that misses the page would open in its place.
for (const name of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(name, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
