// Starts the page in `planwhy.html`, which carries the wasm, its glue and the examples as inert elements.
import init from "./page.js";

/** @param {string} id */
const carried = (id) => document.getElementById(id)?.textContent ?? "";

const packed = Uint8Array.from(atob(carried("wasm")), (byte) => byte.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());

// A classic script, since a page from `file://` may start no module as a worker.
const workerScript = URL.createObjectURL(new Blob([carried("glue"), "onmessage = ({ data }) => initSync({ module: data });"], { type: "text/javascript" }));

const planwhyHost = {
  startWorker() {
    const worker = new Worker(workerScript);
    worker.postMessage(module);
    return worker;
  },
  /** @param {string} id */
  example: async (id) => carried(`example-${id}`),
  linkBase: () => "",
};
Object.assign(globalThis, { planwhyHost });

await init({ module_or_path: module });
