// Uses a search's page as a reader would.
const byId = (id) => document.getElementById(id);
const shown = () => [...document.querySelectorAll(".pair")].map((row) =>
  [...row.querySelectorAll(".cite > bdi:first-child")].map((cite) => cite.firstChild.data.split(".")[0]).join(" "));
const isInView = (element) => {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && top < innerHeight && bottom > top;
};
const set = (id, value) => {
  byId(id).value = value;
  byId(id).dispatchEvent(new Event("change"));
};
const go = async (typed) => {
  byId("go").value = typed;
  byId("go").dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  await pause();
  const inView = [...document.querySelectorAll(":target, .key, #go")].every(isInView);
  return inView ? byId("status").value : "out of view";
};

const found = { all: shown().length, jumps: [] };
for (const typed of ["luke 11:180", "Lk 11,180-183", "Matthew 5.2", "Luke 11:3"]) found.jumps.push(await go(typed));
set("order", "target");
found.inTime = [...new Set(shown().map((pair) => pair.split(" ")[1]))];
set("field", "place");
set("value", "antioch");
found.fromAntioch = shown();
found.jumps.push(await go("Luke 11:180"));
found.afterJump = shown().length;
found.keepsFocus = document.activeElement.id;
byId("reset").click();
set("range", "Luke 11:20-40");
found.inRange = [shown().length, byId("filtered").value];
set("range", "");
set("least", "100000");
found.strong = shown().length;
document.querySelector(".passages a").click();
found.ofPassage = shown().length;
[...document.querySelectorAll("#texts a")].find((link) => link.textContent === "Matt").click();
found.ofText = shown().length;

byId("dot-plot").scrollIntoView();
found.missedMarks = 0;
for (const mark of document.querySelectorAll("#dot-plot a")) {
  const { left, right, top, bottom } = mark.querySelector("path").getBoundingClientRect();
  const place = { bubbles: true, cancelable: true, clientX: (left + right) / 2, clientY: (top + bottom) / 2 };
  mark.ownerSVGElement.dispatchEvent(new MouseEvent("click", place));
  byId("choice")?.querySelector(`[href="${mark.getAttribute("href")}"]`)?.click();
  found.missedMarks += location.hash !== mark.getAttribute("href");
}
return found;
