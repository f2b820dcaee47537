/** Loads the page's wasm and starts it. wasm-bindgen writes the script itself. */
export default function init(options?: { module_or_path: WebAssembly.Module }): Promise<unknown>;
