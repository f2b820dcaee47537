// Caches one release as a whole. `cargo xtask build` fills in its name and files.
const RELEASE = "__RELEASE__";
const FILES = ["__FILES__"];

// How long a load waits to hear of a later release, before the cached one opens.
const PATIENCE_MS = 1000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Other sites can share this origin, each under its own path.
const PREFIX = `planwhy ${worker.registration.scope} `;

async function install() {
  const responses = await Promise.all(
    FILES.map(async (file) => {
      const response = await fetch(file, { cache: file.startsWith(RELEASE) ? "default" : "reload" });
      if (!response.ok) throw new Error(`${file} is missing`);
      // A copy, because hosts redirect `x.html` to `x`, and a redirected response cannot answer a navigation.
      return new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
    }),
  );
  const page = await responses[FILES.indexOf("index.html")].clone().text();
  if (!page.includes(RELEASE)) throw new Error("the host is between two releases");
  const cache = await caches.open(PREFIX + RELEASE);
  await Promise.all(FILES.map((file, index) => cache.put(file, responses[index])));
  await worker.skipWaiting();
}

/**
 * A tab that is still open can need its own release, to restart its worker. So older ones go when the only tab left has
 * loaded this one.
 * @param {string} id
 */
async function dropOlderReleases(id) {
  await worker.clients.get(id);
  const tabs = await worker.clients.matchAll({ type: "window" });
  if (tabs.some((tab) => tab.id !== id)) return;
  // Caches are listed oldest first, and a newer release can be installing.
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(PREFIX + RELEASE))).map((name) => caches.delete(name)));
}

/** The page of a later release, if the host has all of that release's code. So the first load after a deploy runs it. */
async function laterPage() {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const page = await (await fetch("./", { cache: "no-cache", signal })).text();
  const release = page.match(/(release-\w+)\/start\.js/)?.[1];
  if (!release || release === RELEASE) return undefined;
  const code = FILES.filter((file) => file.startsWith(RELEASE)).map((file) => file.replace(RELEASE, release));
  const responses = await Promise.all(code.map((file) => fetch(file, { method: "HEAD", signal })));
  return responses.every(({ ok }) => ok) ? new Response(page, { headers: { "Content-Type": "text/html" } }) : undefined;
}

/** @param {Request} request */
async function answer(request) {
  const url = new URL(request.url);
  // Hosts serve `causes/ID` for `causes/ID.html`.
  const ending = url.pathname.endsWith("/") ? "index.html" : /\.\w+$/.test(url.pathname) ? "" : ".html";
  const file = url.origin + url.pathname + ending;
  const later = file === `${worker.registration.scope}index.html` ? await laterPage().catch(() => undefined) : undefined;
  const cached = later ?? (await caches.match(file, { cacheName: PREFIX + RELEASE }));
  return cached ?? (url.pathname.includes("/release-") ? await caches.match(file) : undefined) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  event.respondWith(answer(event.request));
  if (event.request.mode === "navigate") event.waitUntil(dropOlderReleases(event.resultingClientId));
});
