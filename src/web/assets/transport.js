// Carries a request to the library: in a worker if the page holds the library, or else on the server.

/**
 * @typedef {{ ok: boolean, name: string | null, body: Blob }} Reply
 * @typedef {{ route: string, query: string, body?: Blob }} Request
 */

const library = document.getElementById("library");

/** A worker with the library in it, which answers one request at a time. */
class Lane {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #line = Promise.resolve();

  /** @param {Request} request */
  send(request) {
    const reply = this.#line.then(() => this.#answer(request));
    // After a failure the library's memory cannot be trusted, so the next request starts afresh.
    this.#line = reply.catch(() => {
      this.#worker?.terminate();
      this.#worker = null;
    });
    return reply;
  }

  /**
   * @param {Request} request
   * @returns {Promise<Reply>}
   */
  async #answer({ route, query, body }) {
    // Only bytes pass to and fro. On a page opened from disk, WebKit lets a worker read no Blob.
    const bytes = new Uint8Array((await body?.arrayBuffer()) ?? []);
    const worker = (this.#worker ??= startWorker());
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => (data instanceof Error ? reject(data) : resolve({ ...data, body: new Blob([data.bytes], { type: data.type }) }));
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.postMessage({ route, query, bytes });
    });
  }
}

function startWorker() {
  const script = new Blob([document.getElementById("worker")?.textContent ?? ""], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(script));
  worker.postMessage(library?.textContent);
  return worker;
}

/** A photo takes seconds, and the preview must not wait for it. */
const lanes = { check: new Lane(), other: new Lane() };

/**
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
async function sendToServer({ route, query, body }) {
  const response = await fetch(`/api/${route}?${query}`, body ? { method: "POST", body } : {});
  const name = response.headers.get("content-disposition")?.split("''")[1];
  return { ok: response.ok, name: name ? decodeURIComponent(name) : null, body: await response.blob() };
}

/** @param {Request} request */
export function send(request) {
  if (!library) return sendToServer(request);
  return (["check", "trace"].includes(request.route) ? lanes.check : lanes.other).send(request);
}

/** What to say when `send` itself fails. */
export const NO_ANSWER = library
  ? { message: "Boardwright stopped before it finished", hint: "try again; a very large file may need more memory than this device has" }
  : { message: "Boardwright did not answer", hint: "check that it is still running" };
