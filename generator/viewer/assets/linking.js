"use strict";

// Rows and quads that share a number in `data-link` light up together.
const linksOf = (each) => each.dataset.link.split(" ");
const linked = new Map();
for (const each of document.querySelectorAll("[data-link]")) {
  for (const link of linksOf(each)) {
    if (!linked.has(link)) linked.set(link, []);
    linked.get(link).push(each);
  }
}
let lit = [];
let chosen = []; // lit whenever the pointer is on nothing else

function light(sources) {
  for (const each of lit) each.classList.remove("lit");
  lit = sources.flatMap(linksOf).flatMap((link) => linked.get(link));
  for (const each of lit) each.classList.add("lit");
}

function choose(rows) {
  light((chosen = rows));
  const shapes = litInk();
  if (shapes.length) makeReadable(shapes);
  revealInk(shapes);
}

// Not `pointerover`, which also fires when the keyboard scrolls the page under a resting pointer.
for (const type of ["pointermove", "pointerdown"]) {
  document.addEventListener(type, ({ target }) => {
    const source = target.closest("[data-link]");
    light(source ? [source] : chosen);
    if (source?.matches("polygon")) revealRows(lit);
  });
}

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("tr[data-link]")) choose([target]);
});

// A click on the row that already has the focus brings its ink back too.
document.addEventListener("click", ({ target }) => {
  const source = target.closest("a") ? null : target.closest("[data-link]");
  if (source?.matches("tr")) choose([source]);
  else if (source) chosen = [source];
});

document.getElementById("show-upright")?.addEventListener("change", () => choose(chosen));

// A link may name fields in its address, and a page may open with all of its rows chosen.
function chooseNamed() {
  const names = address().getAll("field");
  const rows = [...document.querySelectorAll("tr[data-link]")].filter(
    (row) => row.closest("[data-chosen]") || names.includes(row.dataset.field),
  );
  if (!rows.length) return;
  choose(rows);
  revealRows(lit);
}

addEventListener("hashchange", chooseNamed);
chooseNamed();
