// The address is the only copy of the design, so reload, back and bookmarks all work.

/** These describe the printer, and outlive a change of board. */
const PRINTER = ["paper", "margin", "units", "measured", "mono", "ink"];

/** These mean the same on paper, for marbles and for pegs. */
const ANY_STOCK = /^(title|inscription.*|font|names|shape|corner|colors\..*)$/;
/** These belong to one game. */
const OF_THE_GAME = /^(layout|track|house-rules\..*)$/;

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

export function currentGame() {
  const query = design();
  return query.get("game") ?? query.get("board")?.split("-")[0] ?? "star";
}

/**
 * Another game, on the same stock and at the same size.
 * @param {string} game
 * @param {string} [layout]
 */
export function chooseGame(game, layout) {
  const query = design();
  const board = query.get("board") ?? "star-jiffy";
  const isSameGame = currentGame() === game;
  const isDropped = (/** @type {string} */ name) => OF_THE_GAME.test(name) && !(isSameGame && name.startsWith("house-rules."));
  for (const name of [...query.keys()].filter(isDropped)) query.delete(name);
  // A loaded file starts from no built-in board.
  if (query.has("name")) query.set("game", game);
  else query.set("board", board.replace(/^[a-z]+/, game));
  if (layout) query.set("layout", layout);
  go(query, "");
}

/**
 * The same game, for another kind of piece.
 * @param {string} ending Of a built-in board's name, such as "-peg".
 * @param {string[]} machine The settings that describe a machine, which only paper has no use for.
 */
export function chooseStock(ending, machine) {
  const owned = ending === "-jiffy" ? PRINTER : [...PRINTER, ...machine];
  const kept = [...design()].filter(([name]) => owned.includes(name) || ANY_STOCK.test(name) || OF_THE_GAME.test(name));
  go(new URLSearchParams([["board", currentGame() + ending], ...kept]), "");
}

/**
 * A file that says nothing of printing goes on the same printer.
 * @param {string} name
 * @param {[string, string][]} settings
 */
export function openFile(name, settings) {
  const namesAPrinter = settings.some(([setting]) => PRINTER.includes(setting) || setting === "pages");
  const printer = [...design()].filter(([setting]) => !namesAPrinter && PRINTER.includes(setting));
  go(new URLSearchParams([["name", name], ...settings, ...printer]), "");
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
