// The one way to drop a reply that a newer request has made stale.

export class Latest {
  #count = 0;

  /** Makes every earlier request stale, and gives a test of whether this one still is not. */
  begin() {
    const own = ++this.#count;
    return () => own === this.#count;
  }
}
