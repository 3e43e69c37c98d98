// References as people type them.

// "1 Chr 11:9" has the words ["1", "chr"] and the place ["11", "9"].
function parse(written) {
  const [, name, place = ""] = plain(written).match(/^(.*?)(\d+[a-z]?(?:[.:,\s]+\d+[a-z]?)*)?$/su);
  return { words: name.match(/[\p{L}\p{N}]+/gu) ?? [], place: place.match(/\d+[a-z]?/g) ?? [] };
}

// "Luke 4:31-37" runs from ["4", "31"] to ["4", "37"]. With "ff." or a bare dash it has no end.
function parseRange(written) {
  const [, start, open, end] = plain(written).match(/^(.*?\d[a-e]?)\s*(?:(ff?\.?|[-–])|[-–]\s*(.*\d[a-z]?))$/su) ?? [, written];
  const { words, place: from } = parse(start);
  const own = end ? parse(end).place : from;
  return { words, from, to: open ? [] : [...from.slice(0, Math.max(from.length - own.length, 0)), ...own] };
}

// How well a typed name fits: "Matthew" and "Mat" are "Matt", and less surely "Mt" is, or "1 Kings" is "1Kgs".
function fit(typed, words) {
  const tails = words.map((_, at) => words.slice(at).join(""));
  const shortens = (short, long) => new RegExp("^" + [...short].join(".*"), "u").test(long);
  if (!typed || tails[0] === typed) return 4;
  if (tails.some((tail) => tail.startsWith(typed))) return 3;
  if (tails.some((tail) => /\p{L}/u.test(tail) && typed.startsWith(tail))) return 2;
  return tails.some((tail) => shortens(typed, tail) || (/\p{L}/u.test(tail) && shortens(tail, typed))) ? 1 : 0;
}

// Those of the `references` whose names fit the typed `words` best.
function named(references, words) {
  const fits = new Map();
  const fitOf = (one) => {
    const name = one.words.join(" ");
    if (!fits.has(name)) fits.set(name, fit(words.join(""), one.words));
    return fits.get(name);
  };
  const best = references.reduce((most, one) => Math.max(most, fitOf(one)), 1);
  return references.filter((one) => fitOf(one) === best);
}

// Whether a place lies before a typed one, in it, or after it.
function compare(place, typed) {
  const orders = typed.map((part, at) => parseInt(place[at] ?? "0") - parseInt(part));
  return orders.find(Boolean) ?? (place.length < typed.length ? -1 : 0);
}

// A book of one chapter is cited by verse alone, as in "Jude 17".
function inFull(references, place) {
  const isOneChapter = references.every((one) => one.place.length === 2 && one.place[0] === "1");
  return isOneChapter && place.length === 1 && place[0] !== "1" ? ["1", ...place] : place;
}
