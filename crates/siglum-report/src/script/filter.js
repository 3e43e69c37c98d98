// Which rows are shown, and in which order. Only a search has scores and a table of texts.
const BATCH = 40;
const [range, side, which, order, least, field, value] = ["range", "side", "which", "order", "least", "field", "value"].map(byId);
const valuesOf = (row) => [...row.cells].map((cell) => cell.textContent).filter((_, at) => at === 0 || at > 3);
// The table is in order of time.
const texts = new Map(all("#texts tbody tr").map((row, rank) => [+row.dataset.text, { rank, values: valuesOf(row) }]));
for (const row of order ? rows : []) [row.score, row.passage] = row.element.dataset.match.split(" ").map(Number);
const byPlace = (at) => (first, second) => {
  const [a, b] = [first, second].map((row) => row.items[0].sides[at]);
  return texts.get(a.number).rank - texts.get(b.number).rank || a.start - b.start;
};
const ORDERS = { score: () => 0, source: byPlace(0), target: byPlace(1), passage: (a, b) => a.passage - b.passage || byPlace(1)(a, b) };
let [shown, passage] = [rows, null];

function inRange() {
  const { words, from, to } = parseRange(range.value);
  const referencesOf = (text) => text.lines.map((line) => ({ line, ...parse(cited(text.id, line[2])) }));
  const own = [...new Set(items.map((item) => item.sides[side.value].text))].flatMap((text) => (text.references ??= referencesOf(text)));
  const fitting = named(own, words);
  const [first, last] = [from, to].map((place) => inFull(fitting, place));
  const lines = new Set(fitting.filter(({ place }) => compare(place, first) >= 0 && compare(place, last) <= 0).map(({ line }) => line));
  return (item) => linesOf(item.sides[side.value]).some((line) => lines.has(line));
}

function ofTexts() {
  const wanted = plain(value.value);
  const values = [...texts].map(([number, text]) => [number, plain(text.values[field.selectedIndex])]);
  // "John" is not "1John" if there is a John.
  const isWhole = values.some(([, own]) => own === wanted);
  const chosen = new Set(values.filter(([, own]) => (isWhole ? own === wanted : own.includes(wanted))).map(([number]) => number));
  return ({ sides }) => sides.some(({ number }) => chosen.has(number));
}

// Those that are set, each in words and as a test of a link or match.
function conditions() {
  const label = (select) => select.selectedOptions[0].text;
  const isDecided = ({ cells }) => (which.value === "noted" ? cells?.note : (cells?.decision || "open") === which.value);
  return [
    range.value.trim() && [`lines ${range.value.trim()} of the ${label(side)}`, inRange()],
    least?.value && [`score from ${least.value}`, ({ row }) => row.score >= +least.value],
    value?.value.trim() && [`${label(field)} is ${value.value.trim()}`, ofTexts()],
    which.value && [`decision: ${label(which)}`, isDecided],
    passage !== null && ["one passage", ({ row }) => row.passage === passage],
  ].filter(Boolean);
}

const inView = new IntersectionObserver((changes) => {
  for (const { target } of changes.filter((change) => change.isIntersecting)) target.rows.forEach(equip);
}, { rootMargin: "100%" });

function lay() {
  const batches = [];
  inView.disconnect();
  list.replaceChildren();
  for (let at = 0; at < shown.length; at += BATCH) {
    const own = shown.slice(at, at + BATCH);
    const parts = own.flatMap((row, more) => (row.heading && row.heading !== shown[at + more - 1]?.heading ? [row.heading, row.element] : [row.element]));
    batches.push(Object.assign(element("div", { className: "batch" }, ...parts), { rows: own }));
  }
  list.append(...batches);
  batches.forEach((batch) => inView.observe(batch));
  batches[0]?.rows.forEach(equip);
}

function apply() {
  const set = conditions();
  const passes = rows.map((row) => !set.length || row.items.some((item) => set.every(([, holds]) => holds(item))));
  // Units that were added or dropped stay, between two rows that do.
  const beside = (at, step) => (rows[at + step]?.items.length === 0 ? beside(at + step, step) : passes[at + step]);
  shown = rows.filter((row, at) => passes[at] || (!row.items.length && !which.value && beside(at, -1) && beside(at, 1)));
  if (order) shown.sort(ORDERS[order.value]);
  lay();
  byId("filtered").value = set.length ? `${shown.length} of ${rows.length} rows: ${set.map(([words]) => words).join("; ")}` : "";
  status.value = "";
  list.parentElement.scrollIntoView();
}

function suggest() {
  const values = new Set([...texts.values()].map((text) => text.values[field.selectedIndex]));
  byId("values").replaceChildren(...[...values].slice(0, 500).map((one) => new Option(one)));
}

// Clears the filter, but for one text or one passage.
function only(kind, number) {
  for (const control of [range, which, least, value].filter(Boolean)) control.value = "";
  passage = kind === "passage" ? number : null;
  if (kind === "text") [field.selectedIndex, value.value] = [0, texts.get(number).values[0]];
  if (field) suggest();
  apply();
}

if (field) {
  field.append(...valuesOf(byId("texts").rows[0]).map((name) => new Option(name)));
  field.addEventListener("change", suggest);
  suggest();
}
for (const control of [range, side, which, order, least, field, value].filter(Boolean)) control.addEventListener("change", apply);
byId("reset").addEventListener("click", () => only());
byId("unfold").addEventListener("click", ({ target }) => (target.ariaExpanded = byId("tools").classList.toggle("unfolded")));
