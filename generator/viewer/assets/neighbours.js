"use strict";

// Next and Previous keep to the filter that the list had, which the address brings along.
const neighbours = document.getElementById("neighbours");

// It starts from the part of the list that holds this entry, so a long list costs no more.
async function nearest(step, matches) {
  const { list, id, part: own } = neighbours.dataset;
  for (let number = Number(own), more = true; more && number >= 0; number += step) {
    const part = await readPart(list, number);
    const entries = step > 0 ? part.entries : part.entries.toReversed();
    const found = entries.slice(entries.findIndex((each) => each.id === id) + 1).find(matches);
    if (found) return found;
    more = step < 0 || part.more;
  }
}

function follow(filter) {
  const home = neighbours.dataset.list === "documents" ? "index" : "questions";
  const words = [...filter].map((pair) => pair.join(" ")).join(", ");
  const back = { id: "filter", className: "chip accent", href: `../${home}.html#${filter}` };
  document.querySelector(".chips").prepend(element("a", back, `← Filtered by ${words}`));

  for (const [id, step] of [["next", 1], ["previous", -1]]) {
    const link = document.getElementById(id);
    link.removeAttribute("href");
    link.ariaBusy = true;
    const search = nearest(step, matcher(filter)).then((found) => {
      if (found) link.href = `${found.id}.html#${filter}`;
      link.ariaBusy = false;
    });
    // A click that comes during the search waits for it.
    link.addEventListener("click", () => link.ariaBusy === "true" && search.then(() => link.click()));
  }
}

if (filtersIn(address()).size) follow(filtersIn(address()));
