// The reader's decisions: those that the run was given, and those that this browser remembers.
// Each is a row of the table that is saved.
const SIDES = ["source", "target"];
const COLUMNS = ["decision", "note", "source_id", "source", "target_id", "target", "source_text", "target_text",
  "source_start", "source_end", "target_start", "target_end"];
const LONGEST_QUOTATION = 120;
// Those that have no link or match on this page.
const unfit = [];
const identityOf = (cells) => JSON.stringify(SIDES.flatMap((side) => ["_id", "_start", "_end"].map((part) => String(cells[side + part]))));
const placesOf = ({ sides }) => Object.fromEntries(SIDES.flatMap((name, at) =>
  [[`${name}_id`, sides[at].text.id], [`${name}_start`, sides[at].start], [`${name}_end`, sides[at].end]]));

// References as runs that count on by one. A spreadsheet would take "1.10" for a number, hence the §.
function referencesOf(side) {
  const references = linesOf(side).map((line) => line[2]).filter(Boolean);
  if (references.some((one) => /, |–|^\["|^§|^\s|\s$/.test(one))) return JSON.stringify(references);
  const next = (one) => one.replace(/\d+$/, (number) => String(+number + 1).padStart(number.length, "0"));
  const runs = [];
  for (const one of references) {
    const run = runs.at(-1);
    if (run && one !== run[1] && next(run[1]) === one) run[1] = one;
    else runs.push([one, one]);
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(", ").replace(/^(?=\d)/, "§ ");
}

function quotationOf(side) {
  const [letters, end] = [[...wordingOf(side)], LONGEST_QUOTATION / 2];
  const isLong = letters.length > LONGEST_QUOTATION || letters.join("").includes("[…]");
  const [head, tail] = [letters.slice(0, Math.min(end, letters.length >> 1)), letters.slice(Math.max(letters.length - end, letters.length >> 1))];
  return isLong ? [head, tail].map((part) => part.join("").replaceAll("[…]", "")).join(" […] ") : letters.join("");
}

// Its row of the table, with any columns of the reader's own.
function cellsOf(item) {
  const quoted = SIDES.flatMap((name, at) => [[name, referencesOf(item.sides[at])], [`${name}_text`, quotationOf(item.sides[at])]]);
  return { decision: "", note: "", ...item.cells, ...placesOf(item), ...Object.fromEntries(quoted) };
}

const given = JSON.parse(byId("given")?.dataset.decisions ?? "[]");
const itemsByPlace = new Map(items.map((item) => [item.place, item]));
for (const { decision, note, others, places, fit, ...sides } of given) {
  const quoted = SIDES.flatMap((name) => Object.entries(sides[name]).map(([part, value]) => [part === "refs" ? name : `${name}_${part}`, value ?? ""]));
  const cells = { ...others, decision: decision ?? "", note, ...Object.fromEntries(quoted) };
  const own = places.map((place) => itemsByPlace.get(place));
  for (const item of own.filter(Boolean)) Object.assign(item, { cells, isResized: fit === "resized" });
  if (!own.length || own.includes(undefined)) unfit.push(cells);
}

// One entry for each decision, so that two tabs do not undo each other's work.
const prefix = `siglum ${location.pathname} `;
const edition = [...JSON.stringify(given)].reduce((hash, letter) => (Math.imul(hash, 31) + letter.codePointAt(0)) | 0, 0);
const remembered = new Map();
let canRemember = true;

function remember(cells, isSaved) {
  const [key, entry] = [prefix + identityOf(cells), { cells, isSaved, edition }];
  remembered.set(key, entry);
  try {
    localStorage.setItem(key, JSON.stringify(entry));
  } catch {
    canRemember = false;
  }
}

// Gives its item, if it has one here. The page may have been written again since it was stored.
let itemsByIdentity;
function recall(key) {
  const entry = key?.startsWith(prefix) && JSON.parse(localStorage.getItem(key));
  // A table that was saved and then given to the run may have been edited, and so has the last word.
  if (!entry || (entry.isSaved && entry.edition !== edition && given.length)) return null;
  if (!SIDES.every((side) => desk.texts.some((text) => text.id === entry.cells[`${side}_id`]))) return null;
  itemsByIdentity ??= new Map(items.map((item) => [identityOf(placesOf(item)), item]));
  const item = itemsByIdentity.get(identityOf(entry.cells));
  remembered.set(key, entry);
  if (item && SIDES.every((side, at) => entry.cells[`${side}_text`] === quotationOf(item.sides[at]))) {
    item.cells = entry.cells;
    return item;
  }
  const earlier = unfit.findIndex((cells) => identityOf(cells) === identityOf(entry.cells));
  unfit[earlier < 0 ? unfit.length : earlier] = entry.cells;
  return null;
}

try {
  Object.keys(localStorage).sort().forEach(recall);
} catch {
  canRemember = false;
}

const says = (cells) => Boolean(cells) && Object.entries(cells).some(([name, value]) => value && !COLUMNS.slice(2).includes(name));
const unsaved = () => [...remembered.values()].filter((entry) => !entry.isSaved).length;

function tally() {
  const count = (decision) => items.filter((item) => item.cells?.decision === decision).length;
  const elsewhere = unfit.filter(says).length;
  byId("tally").value = [
    `${count("keep")} kept, ${count("reject")} rejected`,
    elsewhere && `${elsewhere} more with no row here, which are saved too`,
    unsaved() && `${unsaved()} not yet saved`,
    unsaved() && !canRemember && "this browser cannot remember them",
  ].filter(Boolean).join("; ");
}

function decide(item, change) {
  Object.assign(item, { cells: { ...cellsOf(item), ...change }, isResized: false });
  remember(item.cells, false);
  tally();
}

addEventListener("beforeunload", (event) => !canRemember && unsaved() && event.preventDefault());
