// The ways to a row: by a reference, a key, a link, or a mark of the dot plot.
const go = byId("go");

function scrollTo(part, block) {
  // Batches out of view have only a guessed height, so a row moves as they are laid out.
  const settle = (frames) => {
    part.scrollIntoView({ block });
    if (frames) requestAnimationFrame(() => settle(frames - 1));
  };
  settle(4);
}

function show(row) {
  if (!shown.includes(row)) only();
  location.hash = row.element.id;
  if (row.items.length) choose(row.items[0]);
  scrollTo(row.element, "start");
}

let references;
let last = { typed: "", turn: 0 };
function goTo(typed) {
  references ??= rows.flatMap((row) => all(".typed", row.element).map(({ textContent }) => ({ row, label: textContent, ...parse(textContent) })));
  const { words, from } = parseRange(typed);
  const [own, isShown] = [named(references, words), new Set(shown)];
  const place = inFull(own, from);
  const exact = own.filter((one) => compare(one.place, place) === 0);
  const found = [...new Map(exact.filter((one) => isShown.has(one.row)).map((one) => [one.row, one])).values()];
  last = { typed, turn: typed === last.typed ? last.turn + 1 : 0 };
  if (found.length) {
    const turn = last.turn % found.length;
    show(found[turn].row);
    return found[turn].label + (found.length > 1 ? `, ${turn + 1} of ${found.length}; Enter for the next` : "");
  }
  if (exact.length) return `${exact[0].label} is hidden by the filter`;
  const later = own.filter((one) => isShown.has(one.row) && compare(one.place, place) > 0);
  const next = later.reduce((a, b) => (compare(b.place, a.place) < 0 ? b : a), later[0]);
  if (next) show(next.row);
  return `${typed} is not on this page` + (next ? `; the next that is: ${next.label}` : "");
}

go.addEventListener("keydown", ({ key }) => {
  if (key !== "Enter" || !go.value.trim()) return;
  status.value = goTo(go.value.trim());
  // Going to a row takes the focus away, at once or a moment later.
  go.focus({ preventScroll: true });
  setTimeout(() => go.focus({ preventScroll: true }));
});

function step(by) {
  const here = shown.flatMap((row) => row.items);
  const at = here.indexOf(current);
  const next = at < 0 ? here.find(({ row }) => row.element.getBoundingClientRect().top > innerHeight / 4) ?? here[0] : here[at + by];
  if (!next) return;
  choose(next);
  next.bar.querySelector("button").focus({ preventScroll: true });
  scrollTo(next.row.items.length > 1 ? next.bar : next.row.element, "start");
}

const KEYS = { y: "keep", x: "reject", n: "note", o: "around" };
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (target.matches?.("input, select")) {
    if (key === "Escape" || (key === "Enter" && target.matches(".decide input"))) target.blur();
    return;
  }
  if (key === "/") go.select();
  else if (key === "j" || key === "k") step(key === "j" ? 1 : -1);
  else if (KEYS[key] && shown.includes(current?.row)) act(current, KEYS[key]);
  else return;
  if (key === "/") go.focus();
  event.preventDefault();
});

// The rows whose marks lie under the pointer, the nearest first.
let marks;
function marksAt({ clientX, clientY, target }) {
  const REACH = 3;
  const svg = target.closest("#dot-plot svg");
  if (!svg) return [];
  marks ??= all("a path, [data-rows]", svg).flatMap((path) => {
    const ids = path.dataset.rows?.split(" ") ?? [path.parentNode.getAttribute("href").slice(1)];
    const ends = path.getAttribute("d").match(/-?[\d.]+/g).map(Number);
    return ids.map((id, at) => ({ row: rowsById.get(id), ends: ends.slice(4 * at, 4 * at + 4) }));
  });
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  const distance = ([x1, y1, x2, y2]) => {
    const along = Math.min(Math.max(((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2 || 1), 0), 1);
    return Math.hypot(x1 + along * (x2 - x1) - x, y1 + along * (y2 - y1) - y);
  };
  const near = marks.map(({ row, ends }) => [distance(ends), row]).filter(([apart]) => apart <= REACH).sort((a, b) => a[0] - b[0]);
  return [...new Set(near.map(([, row]) => row))];
}

// Where marks overlap, the reader chooses.
function offer(near, { pageX, pageY }) {
  const links = near.map((row) => element("a", { href: `#${row.element.id}` }, element("bdi", {}, nameOf(row.items[0]))));
  const menu = document.body.appendChild(element("div", { id: "choice" }, ...links));
  Object.assign(menu.style, { left: `${Math.max(Math.min(pageX, document.documentElement.clientWidth - menu.offsetWidth), 0)}px`, top: `${pageY + 8}px` });
  links[0].focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const [near, link] = [marksAt(event), event.target.closest("a[href]")];
  const row = near[0] ?? rowsById.get(link?.getAttribute("href").slice(1));
  byId("choice")?.remove();
  if (!row) return;
  event.preventDefault();
  if (near.length > 1) return offer(near, event);
  if (!link?.dataset.only) return show(row);
  // So that the browser's Back returns to the list.
  location.hash = "pairs";
  only(link.dataset.only, +link.dataset.number);
});

lay();
for (const { row } of items.filter((item) => item.cells)) equip(row);
tally();
for (const id of ["help", "tools"]) byId(id).hidden = false;
const linked = rowsById.get(location.hash.slice(1));
if (linked) show(linked);
