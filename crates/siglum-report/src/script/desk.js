// Unpacks the rows, the passages and their lines. The script sets users' text only as text. The one
// markup that it parses is that of rows, which was escaped as the rest of the page was.
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
const [list, status] = ["pairs", "status"].map(byId);

function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

const packed = Uint8Array.from(atob(byId("desk").dataset.packed), (byte) => byte.charCodeAt(0));
const desk = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
const unpacked = element("template", { innerHTML: desk.rows.sort((a, b) => a[0] - b[0]).map(([, row]) => row).join("") });
byId("more")?.remove();

// A row, the heading of its block, and its links or its match.
const rows = [];
let heading = null;
for (const part of [...all(".batch > *", list), ...unpacked.content.children]) {
  if (part.matches("h3")) heading = part;
  else rows.push({ element: part, heading, items: [] });
}
const rowsById = new Map(rows.map((row) => [row.element.id, row]));
const items = desk.items.map(([row, place, ...passages]) => {
  const sides = [0, 3].map((at) => ({ number: passages[at], text: desk.texts[passages[at]], start: passages[at + 1], end: passages[at + 2] }));
  const item = { row: rows[row], place, sides };
  rows[row].items.push(item);
  return item;
});

// How many of a text's lines start before an offset. A line is [position, start, reference, wording].
function linesBefore({ lines }, offset) {
  let [low, high] = [0, lines.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (lines[middle][1] < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

const boundsOf = ({ text, start, end }) => [Math.max(linesBefore(text, start + 1) - 1, 0), linesBefore(text, end)];
const linesOf = (side) => side.text.lines.slice(...boundsOf(side));

// What lies before the passage in a line, in it, and after it.
function divided([, from, , wording], { start, end }) {
  const letters = [...wording];
  const [first, last] = [start, end].map((offset) => Math.max(offset - from, 0));
  return [letters.slice(0, first), letters.slice(first, last), letters.slice(last)].map((part) => part.join(""));
}

const wordingOf = (side) => linesOf(side).map((line) => divided(line, side)[1]).join(" ").replace(/\s+/g, " ").trim();

// A reference after its text's name, unless it names the text itself.
function cited(name, reference) {
  const bare = (text) => plain(text).replace(/[^\p{L}\p{N}]/gu, "");
  return /\p{L}/u.test(name) && bare(reference).startsWith(bare(name)) ? reference : `${name} ${reference}`.trim();
}

function citationOf(side) {
  const lines = linesOf(side);
  const [first, last] = [lines[0]?.[2], lines.at(-1)?.[2]];
  if (!first) return `${side.text.name}, characters ${side.start}–${side.end}`;
  const run = first === last ? first : `${first}–${last}`;
  return side.text.has_units ? cited(side.text.name, run) : `${side.text.name}, sentence${first === last ? "" : "s"} ${run}`;
}

const nameOf = ({ sides }) => `${citationOf(sides[1])} and ${citationOf(sides[0])}`;
