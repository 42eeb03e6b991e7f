"use strict";

// Bars for each facet, and forms against one of them. Only a count above 0 is a link.
const across = document.getElementById("across");
const note = document.querySelector("output");
const cards = [...document.querySelectorAll("[data-facet]")];
const tallies = new Map(cards.map(({ dataset }) => [dataset.facet, newTally(JSON.parse(dataset.asked))]));
let counted = 0;

function showBars(card) {
  const { facet } = card.dataset;
  const tally = tallies.get(facet);
  const most = Math.max(1, ...tally.all.values());
  const rows = [...tally.all].sort(([, a], [, b]) => b - a).map(([name, count]) => {
    const bar = element("div", { className: "length" });
    bar.style.width = `${(100 * count) / most}%`;
    const label = count ? element("a", { href: linkTo(tally, facet, name) }, name) : name;
    return element(
      "tr",
      { className: count ? "" : "quiet" },
      element("th", { scope: "row" }, label),
      element("td", { className: "plot" }, bar),
      element("td", { className: "number" }, figure(count)),
    );
  });
  card.querySelector("table").replaceChildren(...rows);
  card.hidden = !rows.length;
}

function showMatrix() {
  const tally = tallies.get(across.value);
  const columns = [...tally.all.keys()].sort();
  const most = Math.max(...[...tally.byForm.values()].flatMap((row) => [...row.values()]));

  function cell(form, column) {
    const number = tally.byForm.get(form)?.get(column);
    if (!number) return element("td", {}, "–");
    const href = linkTo(tally, across.value, column, { form });
    const made = element("td", {}, element("a", { href }, figure(number)));
    made.style.setProperty("--share", `${10 + (40 * number) / most}%`);
    return made;
  }

  const head = columns.map((name) => element("th", { scope: "col" }, name));
  const rows = [...tallies.get("form").all.keys()].sort().map((form) => {
    const name = element("th", { scope: "row" }, form);
    return element("tr", {}, name, ...columns.map((column) => cell(form, column)));
  });
  document
    .getElementById("matrix")
    .replaceChildren(
      element("thead", {}, element("tr", {}, element("th", {}), ...head)),
      element("tbody", {}, ...rows),
    );
}

function readAddress() {
  across.value = address().get("across");
  across.value ||= across.options[0].value;
  showMatrix();
}

across.addEventListener("input", () => {
  history.replaceState(null, "", `#across=${across.value}`);
  showMatrix();
});
for (const type of ["hashchange", "pageshow"]) addEventListener(type, readAddress);
readAddress();
readList("documents", (part, more) => {
  for (const [facet, tally] of tallies) for (const entry of part) addTo(tally, facet, entry);
  counted += part.length;
  note.value = `${figure(counted)} document${counted === 1 ? "" : "s"}${more ? " so far…" : ""}`;
  cards.forEach(showBars);
  showMatrix();
}).catch(({ message }) => (note.value = message));
