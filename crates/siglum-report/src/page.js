// Finds, sorts and filters the rows of a synopsis. The page is whole without it. It only ever reads
// the texts as text, and moves elements that are there already.
"use strict";
(() => {
  const BATCH = 40;
  const byId = (id) => document.getElementById(id);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
  const [list, status, go] = ["pairs", "status", "go"].map(byId);
  const rows = all(".pair", list);
  const rowsById = new Map(rows.map((row) => [row.id, row]));
  const filter = byId("order") && makeFilter();
  byId("tools").hidden = false;

  function show(row) {
    if (!row.isConnected) filter.reset();
    location.hash = row.id;
    // Batches out of view have only a guessed height, so the row moves as they are laid out.
    const settle = (frames) => {
      row.scrollIntoView();
      if (frames) requestAnimationFrame(() => settle(frames - 1));
    };
    settle(4);
  }

  // "1 Chr 11:9-12" has the words ["1", "chr"] and the place ["11", "9"].
  function parse(written) {
    const start = plain(written).replace(/(\d[a-z]?)\s*[-–]\s*\d[\d.:]*[a-z]?$|f{1,2}\.?$(?<=\df+\.?)/, "$1");
    const [, name, place = ""] = start.match(/^(.*?)(\d+[a-z]?(?:[.:,\s]+\d+[a-z]?)*)?$/su);
    return { words: name.match(/[\p{L}\p{N}]+/gu) ?? [], place: place.match(/\d+[a-z]?/g) ?? [] };
  }

  // How well a typed name fits: "Matthew" and "Mat" are "Matt", and less surely "Mt" is.
  function fit(typed, words) {
    const tails = words.map((_, at) => words.slice(at).join(""));
    if (!typed || tails[0] === typed) return 4;
    if (tails.some((tail) => tail.startsWith(typed))) return 3;
    if (tails.some((tail) => typed.startsWith(tail))) return 2;
    const scattered = new RegExp("^" + [...typed].join(".*"), "u");
    return tails.some((tail) => scattered.test(tail)) ? 1 : 0;
  }

  function compare(place, typed) {
    const orders = typed.map((part, at) => parseInt(place[at] ?? "0") - parseInt(part));
    return orders.find(Boolean) ?? (place.length < typed.length ? -1 : 0);
  }

  let references, last = { typed: "", turn: 0 };
  function goTo(typed) {
    references ??= rows.flatMap((row) =>
      all(".typed", row).map(({ textContent }) => ({ row, label: textContent, ...parse(textContent) })));
    const { words, place } = parse(typed);
    const fits = references.map((one) => fit(words.join(""), one.words));
    const best = fits.reduce((a, b) => Math.max(a, b), 1);
    const named = references.filter((_, at) => fits[at] === best);
    const exact = named.filter((one) => compare(one.place, place) === 0);
    const found = [...new Map(exact.map((one) => [one.row, one])).values()];
    last = { typed, turn: typed === last.typed ? last.turn + 1 : 0 };
    if (found.length) {
      const turn = last.turn % found.length;
      const others = found.length > 1 ? `, ${turn + 1} of ${found.length}; Enter for the next` : "";
      show(found[turn].row);
      status.value = found[turn].label + others;
      return;
    }
    const later = named.filter((one) => compare(one.place, place) > 0);
    const next = later.reduce((a, b) => (compare(b.place, a.place) < 0 ? b : a), later[0]);
    if (next) show(next.row);
    status.value = `${typed} is not on this page` + (next ? `; the next that is: ${next.label}` : "");
  }
  go.addEventListener("keydown", ({ key }) => key === "Enter" && go.value.trim() && goTo(go.value.trim()));

  function makeFilter() {
    const [order, least, field, value] = ["order", "least", "field", "value"].map(byId);
    const cells = (row) => [...row.cells].map((cell) => cell.textContent).filter((_, at) => at === 0 || at > 3);
    // The table is in order of time.
    const texts = new Map(all("#texts tbody tr").map((row, rank) => [+row.dataset.text, { rank, values: cells(row) }]));
    const matches = rows.map((row) => {
      const [source, target, score, passage, from, to] = row.dataset.match.split(" ").map(Number);
      return { row, score, passage, from, to, source: texts.get(source), target: texts.get(target) };
    });
    const orders = {
      score: () => 0,
      source: (a, b) => a.source.rank - b.source.rank || a.from - b.from,
      target: (a, b) => a.target.rank - b.target.rank || a.to - b.to,
      passage: (a, b) => a.passage - b.passage || orders.target(a, b),
    };
    let passage = null;

    function apply() {
      const wanted = plain(value.value);
      const values = [...texts.values()].map((text) => [text, plain(text.values[field.selectedIndex])]);
      // "John" is not "1John" if there is a John.
      const isWhole = values.some(([, own]) => own === wanted);
      const chosen = new Set(values.filter(([, own]) => (isWhole ? own === wanted : own.includes(wanted))).map(([text]) => text));
      const kept = matches.filter((one) =>
        one.score >= +least.value && (!wanted || chosen.has(one.source) || chosen.has(one.target)) &&
        (passage === null || one.passage === passage)).sort(orders[order.value]);
      const batches = document.createDocumentFragment();
      list.replaceChildren();
      for (let at = 0; at < kept.length; at += BATCH) {
        const batch = batches.appendChild(document.createElement("div"));
        batch.className = "batch";
        batch.append(...kept.slice(at, at + BATCH).map((one) => one.row));
      }
      list.append(batches);
      status.value = `${kept.length} of ${matches.length} matches` + (passage === null ? "" : ", of one passage");
      list.parentElement.scrollIntoView();
    }

    function suggest() {
      const values = new Set([...texts.values()].map((text) => text.values[field.selectedIndex]));
      byId("values").replaceChildren(...[...values].slice(0, 500).map((one) => new Option(one)));
    }

    function only(kind, number) {
      [least.value, field.selectedIndex] = ["", 0];
      value.value = kind === "text" ? texts.get(number).values[0] : "";
      passage = kind === "passage" ? number : null;
      suggest();
      apply();
    }

    field.append(...cells(byId("texts").rows[0]).map((name) => new Option(name)));
    suggest();
    field.addEventListener("change", suggest);
    for (const control of [order, least, field, value]) control.addEventListener("change", apply);
    byId("reset").addEventListener("click", () => only());
    return { only, reset: () => only() };
  }

  list.addEventListener("pointerover", ({ target }) => {
    for (const word of all(".lit", list)) word.classList.remove("lit");
    if (!target.dataset.with) return;
    for (const word of all(`[data-with="${target.dataset.with}"]`, target.closest(".pair"))) word.classList.add("lit");
  });

  // Marks overlap, so the one that is meant is the one whose middle is nearest.
  function nearestMark({ clientX, clientY, target }) {
    const svg = target.closest("#dot-plot svg");
    if (!svg) return null;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    let [nearest, least] = [null, 6];
    for (const path of svg.querySelectorAll("a path")) {
      const [x1, y1, x2, y2] = path.getAttribute("d").match(/-?[\d.]+/g).map(Number);
      const distance = Math.hypot((x1 + x2) / 2 - x, (y1 + y2) / 2 - y);
      if (distance < least) [nearest, least] = [path.parentNode, distance];
    }
    return nearest;
  }

  document.addEventListener("click", (event) => {
    const link = nearestMark(event) ?? event.target.closest("a[href]");
    const row = rowsById.get(link?.getAttribute("href").slice(1));
    if (!row) return;
    event.preventDefault();
    if (!link.dataset.only) return show(row);
    // So that the browser's Back returns to the list.
    location.hash = "pairs";
    filter.only(link.dataset.only, +link.dataset.number);
  });
})();
