"use strict";
const table = document.getElementById("heat");
const search = document.getElementById("search");
const showAll = document.getElementById("all");
const headers = [...table.tHead.rows[1].cells];
const collator = new Intl.Collator(undefined, { numeric: true });
const rows = [...table.tBodies[0].rows].map((element) => ({
  element,
  text: [0, 1, 3].map((index) => element.cells[index].textContent).join(" ").toLowerCase(),
}));
let limit = Number(table.dataset.limit);

function show() {
  const words = search.value.toLowerCase().split(/\s+/);
  const found = rows.filter((row) => words.every((word) => row.text.includes(word)));
  const shown = found.slice(0, limit);
  shown.forEach((row) => (row.element.hidden = false));
  table.tBodies[0].replaceChildren(...shown.map((row) => row.element));
  showAll.hidden = shown.length === found.length;
  document.getElementById("found").value =
    `${found.length} of ${rows.length}` + (showAll.hidden ? "" : `, the first ${limit} shown`);
}

function sortBy(header) {
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  headers.forEach((other) => other.removeAttribute("aria-sort"));
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  for (const row of rows) {
    const cell = row.element.cells[header.cellIndex];
    row.key = "v" in cell.dataset ? Number(cell.dataset.v) : cell.textContent;
  }
  const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
  rows.sort((a, b) => sign * compare(a.key, b.key));
  show();
}

headers.forEach((header) => header.addEventListener("click", () => sortBy(header)));
search.addEventListener("input", show);
showAll.addEventListener("click", () => {
  limit = Infinity;
  show();
});
show();
