// The files that the page gives: the table of decisions, and the kept parallels for a paper.
function download(name, type, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: `${type};charset=utf-8` }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

const fileName = (what) => decodeURIComponent(location.pathname.split("/").pop()).replace(/\.html?$/i, "") + "-" + what;

function saveDecisions() {
  const decisions = [...items.filter((item) => says(item.cells)).map(cellsOf), ...unfit.filter(says)];
  const columns = [...new Set([...COLUMNS, ...decisions.flatMap(Object.keys)])];
  // The apostrophe keeps a spreadsheet from running a cell, and the first character tells it the encoding.
  const cell = (value) => `"${String(value ?? "").replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;
  const lines = [columns, ...decisions.map((cells) => columns.map((name) => cells[name]))];
  download(fileName("decisions.csv"), "text/csv", "\ufeff" + lines.map((line) => line.map(cell).join(",") + "\r\n").join(""));
  for (const { cells } of remembered.values()) remember(cells, true);
  tally();
}

// A side's lines, each as pieces that are [wording, whether it is stressed]. A short passage stands in
// its whole lines, with the words that match stressed.
function piecesOf(item, at) {
  const side = item.sides[at];
  const cells = item.row.element.dataset.match ? all(":scope > p:not(.worths, .cite)", item.row.element) : [];
  if (cells.length === 2) {
    const lines = [[]];
    for (const node of cells[at].childNodes) {
      if (!node.matches?.(".ref")) lines.at(-1).push([node.textContent, node.nodeType === Node.ELEMENT_NODE]);
      else if (lines.at(-1).length) lines.push([]);
    }
    return lines;
  }
  return linesOf(side).map((line) => [[divided(line, side)[1], false]]);
}

// In the targets' order.
function keptParallels() {
  const kept = items.filter((item) => item.cells?.decision === "keep");
  kept.sort(({ sides: [, a] }, { sides: [, b] }) => a.number - b.number || a.start - b.start);
  const here = kept.map((item) => ({
    note: item.cells.note,
    sides: [1, 0].map((at) => ({ citation: citationOf(item.sides[at]), lines: piecesOf(item, at) })),
  }));
  const elsewhere = unfit.filter((cells) => cells.decision === "keep").map((cells) => ({
    note: cells.note,
    sides: ["target", "source"].map((side) => ({
      citation: cited(cells[`${side}_id`], cells[side].replace(/^§ ?/, "")),
      lines: [[[cells[`${side}_text`], false]]],
    })),
  }));
  return [...here, ...elsewhere];
}

const asHtml = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const LATEX = { "\\": "\\textbackslash{}", "~": "\\textasciitilde{}", "^": "\\textasciicircum{}", "[": "{[}", "]": "{]}", "*": "{*}" };
const asLatex = (text) => text.replace(/[\\~^[\]*{}$&#%_]/g, (sign) => LATEX[sign] ?? "\\" + sign);

// Each has a type, how it escapes, stresses and parts lines, a parallel, and the whole.
const STYLES = {
  html: {
    type: "text/html", escape: asHtml, stress: (words) => `<b>${words}</b>`, between: "<br>",
    entry: (sides, note) => `<tr>${sides.map(([citation, lines]) => `<td dir="auto" valign="top" width="50%"><p>${lines}</p><p>(${citation})</p></td>`).join("")}</tr>\n` +
      (note ? `<tr><td colspan="2" dir="auto"><i>${note}</i></td></tr>\n` : ""),
    whole: (entries) => `<!DOCTYPE html>\n<meta charset="utf-8">\n<title>Parallels</title>\n<table cellpadding="6">\n${entries}</table>\n`,
  },
  tex: {
    type: "text/x-tex", escape: asLatex, stress: (words) => `\\textbf{${words}}`, between: "\\\\\n",
    entry: (sides, note) => "\\item\n" + sides.map(([citation, lines]) => `\\begin{quote}\n${lines} (${citation})\n\\end{quote}\n`).join("") + (note ? `${note}\n` : ""),
    whole: (entries) => `\\begin{enumerate}\n${entries}\\end{enumerate}\n`,
  },
  txt: {
    type: "text/plain", escape: (text) => text, stress: (words) => words, between: " / ",
    entry: (sides, note) => sides.map(([citation, lines]) => `${citation}: ${lines}\n`).join("") + (note ? `${note}\n` : "") + "\n",
    whole: (entries) => entries,
  },
};

function exportKept() {
  const extension = byId("style").value;
  const { type, escape, stress, between, entry, whole } = STYLES[extension];
  const written = (text) => escape(text.replace(/[\s\p{Cc}]+/gu, " "));
  const line = (pieces) => pieces.map(([words, isStressed]) => (isStressed ? stress(written(words)) : written(words))).join("").trim();
  const entries = keptParallels().map(({ sides, note }) =>
    entry(sides.map(({ citation, lines }) => [written(citation), lines.map(line).filter(Boolean).join(between)]), written(note)));
  if (entries.length) download(fileName(`parallels.${extension}`), type, whole(entries.join("")));
  else status.value = "Nothing is kept yet";
}

byId("save").addEventListener("click", saveDecisions);
byId("export").addEventListener("click", exportKept);
