// Keeps, rejects and annotates as a reader would, and takes the files that the page gives.
const byId = (id) => document.getElementById(id);
const press = (...keys) => keys.forEach((key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })));
const files = [];
URL.createObjectURL = (blob) => files.push(blob) && "#";
HTMLAnchorElement.prototype.click = () => {};

if (!sessionStorage.reloaded) {
  press("j", "y", "n");
  document.activeElement.value = '=1+1, "so" <b> & 100%\\';
  document.activeElement.dispatchEvent(new Event("input", { bubbles: true }));
  press("Escape", "j", "y", "y");
  document.querySelectorAll(".decide [value=reject]")[2].click();
  sessionStorage.reloaded = true;
  location.reload();
  await new Promise(() => {});
}

const found = { tally: byId("tally").value };
document.querySelector(".decide [value=around]").click();
found.around = [...document.querySelectorAll(".around > div")].map((side) => [...side.querySelectorAll(".ref")].map((one) => one.textContent).join(" "));
byId("save").click();
for (const style of ["html", "tex", "txt"]) {
  byId("style").value = style;
  byId("export").click();
}
byId("which").value = "open";
byId("which").dispatchEvent(new Event("change"));
found.open = byId("filtered").value;
found.files = await Promise.all(files.map((file) => file.text()));
return found;
