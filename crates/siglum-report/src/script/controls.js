// The controls of each link or match. They are made only as its row comes into view.
const FIRST_REACH = 3;
const LONGEST_LINE = 1500;

function equip(row) {
  for (const item of row.items.filter((item) => !item.bar)) {
    const button = (action, label, key) => element("button", { type: "button", value: action, title: `Key: ${key}`, tabIndex: -1 }, label);
    item.bar = element("div", { className: "decide", role: "group", ariaLabel: nameOf(item) },
      element("bdi", { className: "cite" }, row.items.length > 1 ? nameOf(item) : ""),
      button("keep", "Keep", "y"), button("reject", "Reject", "x"), button("around", "Lines around", "o"),
      element("input", { placeholder: "a note", ariaLabel: "Note", dir: "auto", tabIndex: -1 }),
      element("output", { dir: "auto" }), element("small"));
    item.bar.item = item;
    row.element.append(item.bar);
    draw(item);
  }
}

function draw({ bar, cells, isResized }) {
  if (!bar) return;
  const { decision = "", note = "" } = cells ?? {};
  bar.dataset.decision = decision;
  for (const button of all("button:not([value=around])", bar)) button.ariaPressed = button.value === decision;
  const field = bar.querySelector("input");
  if (field.value !== note) field.value = note;
  bar.querySelector("output").value = [{ keep: "Kept.", reject: "Rejected." }[decision], note].filter(Boolean).join(" ");
  bar.querySelector("small").textContent = isResized ? "Decided when these passages had other bounds" : "";
}

// The lines around one side, as far as they run on.
function around(side, reach) {
  const { lines } = side.text;
  const follows = (at) => at > 0 && at < lines.length && lines[at][0] === lines[at - 1][0] + 1 &&
    lines[at][1] - lines[at - 1][1] <= lines[at - 1][3].length + 20;
  const [first, end] = boundsOf(side);
  let [from, to] = [first, end];
  while (first - from < reach && follows(from)) from -= 1;
  while (to - end < reach && follows(to)) to += 1;
  const shown = lines.slice(from, to).filter((_, at) => from + at <= first + reach || from + at >= end - reach - 1);
  const parts = shown.map((line, at) => {
    const [before, own, after] = divided(line, side);
    const gap = at > 0 && line[0] > shown[at - 1][0] + 1 ? "[…] " : "";
    const marked = own.length > 2 * LONGEST_LINE ? `${own.slice(0, LONGEST_LINE)} […] ${own.slice(-LONGEST_LINE)}` : own;
    return element("div", {}, gap, element("bdi", { className: "ref" }, line[2]), " ", before.slice(-LONGEST_LINE),
      own && element("mark", {}, marked), after.slice(0, LONGEST_LINE));
  });
  return { hasMore: follows(from) || follows(to), column: element("div", { dir: "auto" }, ...parts) };
}

function openAround(item, reach) {
  item.panel?.remove();
  item.panel = null;
  item.bar.querySelector("[value=around]").ariaExpanded = reach > 0;
  if (!reach) return;
  const sides = item.sides.map((side) => around(side, reach));
  item.panel = element("div", { className: "around" }, ...sides.map((side) => side.column));
  if (sides.some((side) => side.hasMore)) {
    item.panel.append(element("button", { type: "button", onclick: () => openAround(item, 2 * reach) }, "More lines"));
  }
  item.bar.after(item.panel);
}

function act(item, action) {
  equip(item.row);
  if (action === "around") openAround(item, item.panel ? 0 : FIRST_REACH);
  else if (action === "note") item.bar.querySelector("input").focus();
  else decide(item, { decision: item.cells?.decision === action ? "" : action });
  draw(item);
}

// The one that the keys act on. Only its controls take the Tab key, since there may be thousands.
let current = null;
function choose(item) {
  for (const [one, isChosen] of [[current, false], [item, true]].filter(([one]) => one)) {
    equip(one.row);
    one.bar.classList.toggle("current", isChosen);
    for (const control of all("button, input", one.bar)) control.tabIndex = isChosen ? 0 : -1;
  }
  current = item;
}

list.addEventListener("click", ({ target }) => {
  const item = target.closest(".decide")?.item ?? rowsById.get(target.closest(".pair")?.id)?.items[0];
  if (item) choose(item);
  if (item && target.matches(".decide button")) act(item, target.value);
});
list.addEventListener("input", ({ target }) => {
  decide(target.parentNode.item, { note: target.value });
  draw(target.parentNode.item);
});
let lit = [];
list.addEventListener("pointerover", ({ target }) => {
  for (const word of lit) word.classList.remove("lit");
  lit = target.dataset.with ? all(`[data-with="${target.dataset.with}"]`, target.closest(".pair")) : [];
  for (const word of lit) word.classList.add("lit");
});
addEventListener("storage", ({ key }) => {
  const item = recall(key);
  if (item) draw(item);
  tally();
});
