// The address is the only copy of the design, so reload, back and bookmarks all work.

/** These describe the printer, and outlive a change of board. */
const PRINTER = ["paper", "margin", "units", "measured", "mono", "ink"];

/** The setting that the newest history entry was made for. */
let lastEdited = "";

/** @param {Record<string, string>} [extra] Added for one request. */
export function design(extra = {}) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(extra)) query.set(name, value);
  return query;
}

/**
 * An empty value removes its setting. A run of edits to one setting is one step back.
 * @param {Record<string, string>} changes
 * @param {string} [edited]
 */
export function change(changes, edited = "") {
  const query = design(changes);
  for (const [name, value] of Object.entries(changes)) if (value === "") query.delete(name);
  go(query, edited);
}

/**
 * Starts another design on the same printer.
 * @param {[string, string][]} settings
 * @param {(name: string) => boolean} [alsoKeep]
 */
export function start(settings, alsoKeep = () => false) {
  const kept = [...design()].filter(([name]) => PRINTER.includes(name) || alsoKeep(name));
  go(new URLSearchParams([...settings, ...kept.filter(([name]) => settings.every(([given]) => given !== name))]), "");
}

/**
 * @param {URLSearchParams} query
 * @param {string} edited
 */
function go(query, edited) {
  if (`?${query}` === location.search) return;
  const address = `?${query}${location.hash}`;
  if (edited && edited === lastEdited) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  lastEdited = edited;
  dispatchEvent(new Event("addresschange"));
}

addEventListener("popstate", () => {
  lastEdited = "";
  dispatchEvent(new Event("addresschange"));
});
