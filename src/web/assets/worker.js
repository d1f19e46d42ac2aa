// Runs the library as WebAssembly. The first message is the library, gzipped and in base 64. Each
// one after that is a request.

/**
 * @typedef {object} Library
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} boardwright_room
 * @property {() => number} boardwright_answer
 * @property {() => number} boardwright_length
 */

const NEW_LINE = 10;

/** @param {string} packed */
async function load(packed) {
  // Fetching it as a data address takes several times as long.
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const gzipped = new Response(bytes);
  const headers = { "content-type": "application/wasm" };
  const module = await WebAssembly.compileStreaming(new Response(gzipped.body?.pipeThrough(new DecompressionStream("gzip")), { headers }));
  // Some crates can ask the browser for the time or for chance. The library never does, since the
  // same input must give the same bytes.
  /** @type {Record<string, WebAssembly.ModuleImports>} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => {
      throw new Error(`the library called ${name}`);
    };
  }
  return /** @type {Library} */ ((await WebAssembly.instantiate(module, imports)).exports);
}

/**
 * @param {Library} library
 * @param {{ route: string, query: string, bytes: Uint8Array }} request
 */
function answer(library, { route, query, bytes }) {
  const head = new TextEncoder().encode(`${route}?${query}\n`);
  // Each call may move the memory, so its buffer is taken afterwards. An address has no sign.
  const room = library.boardwright_room(head.length + bytes.length) >>> 0;
  new Uint8Array(library.memory.buffer).set(head, room);
  new Uint8Array(library.memory.buffer).set(bytes, room + head.length);
  const start = library.boardwright_answer() >>> 0;
  const reply = new Uint8Array(library.memory.buffer, start, library.boardwright_length());
  const endOfHead = reply.indexOf(NEW_LINE);
  const { ok, type, name } = JSON.parse(new TextDecoder().decode(reply.subarray(0, endOfHead)));
  return { ok, name, type, bytes: reply.slice(endOfHead + 1) };
}

/** @type {Promise<Library> | undefined} */
let loading;

onmessage = async ({ data }) => {
  if (!loading) {
    loading = load(data);
    return;
  }
  try {
    postMessage(answer(await loading, data));
  } catch (error) {
    postMessage(new Error(String(error)));
  }
};
