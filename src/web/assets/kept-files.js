// What a board file cannot hold, such as a font or a list of names. This browser keeps each, and the
// address names it.

/** @type {Map<string, unknown>} */
const inMemory = new Map();

/** @returns {Promise<IDBDatabase>} */
async function open() {
  const request = indexedDB.open("boardwright");
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  return new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));
}

const database = open().catch(() => null);

/**
 * Where the browser lets a page store nothing, this gives nothing.
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => IDBRequest} use
 */
async function withFiles(mode, use) {
  const files = (await database)?.transaction("files", mode).objectStore("files");
  if (!files) return undefined;
  const request = use(files);
  // A reload would undo a request that has succeeded, until its transaction ends.
  return new Promise((resolve) => Object.assign(files.transaction, { oncomplete: () => resolve(request.result), onabort: () => resolve(undefined) }));
}

/**
 * @typedef {{ font: ArrayBuffer, list: string, photo: import("./replies.js").Photo }} Kinds
 */

/**
 * @template {keyof Kinds} Kind
 * @param {Kind} kind
 * @param {Kinds[Kind]} contents
 * @param {string} name
 * @returns {Promise<string>} The name, for the address.
 */
export async function keep(kind, contents, name = crypto.getRandomValues(new Uint32Array(1))[0].toString(36)) {
  inMemory.set(`${kind} ${name}`, contents);
  await withFiles("readwrite", (files) => files.put(contents, `${kind} ${name}`));
  return name;
}

/**
 * @template {keyof Kinds} Kind
 * @param {Kind} kind
 * @param {URLSearchParams} design
 * @returns {Promise<Kinds[Kind] | undefined>}
 */
export async function kept(kind, design) {
  const key = `${kind} ${design.get(kind)}`;
  if (design.has(kind) && !inMemory.get(key)) inMemory.set(key, await withFiles("readonly", (files) => files.get(key)));
  return /** @type {Kinds[Kind] | undefined} */ (inMemory.get(key));
}

/**
 * @param {keyof Kinds} kind
 * @param {string} name
 */
export function forget(kind, name) {
  inMemory.delete(`${kind} ${name}`);
  withFiles("readwrite", (files) => files.delete(`${kind} ${name}`));
}
