"use strict";

// What the filters in an address mean.
const FACETS = ["form", "layout", "condition", "kind", "tag", "split", "stratum"];
const SEARCHED = [...FACETS, "id", "household", "year", "recipient", "issuer", "question"];
const ALONE = " alone"; // `photo` finds `photo+turn90`, and `photo alone` does not

const valuesOf = (entry, facet) => [entry[facet === "tag" ? "tags" : facet] ?? []].flat();
const filtersIn = (state) =>
  new URLSearchParams([...state].filter(([name]) => name === "search" || FACETS.includes(name)));

function includesCondition(whole, wanted) {
  if (wanted.endsWith(ALONE)) return whole + ALONE === wanted;
  const parts = whole.split("+");
  // A `+` that is typed into an address reads as a space.
  return wanted.split(/[+ ]/).every((part) => parts.includes(part));
}

// So that `w2` finds `W-2`, and `jose` finds `José`.
const folded = (text) => text.normalize("NFD").replace(/[\p{M}\-'’.,]/gu, "").toLowerCase();
const texts = new WeakMap();

function textOf(entry) {
  if (!texts.has(entry)) {
    texts.set(entry, folded(SEARCHED.flatMap((name) => valuesOf(entry, name)).join(" ")));
  }
  return texts.get(entry);
}

function matcher(state) {
  const chosen = [...state].filter(([name, value]) => value && FACETS.includes(name));
  const words = folded(state.get("search") ?? "").split(/[\s+]+/).filter(Boolean);
  const has = (entry, facet, value) =>
    facet === "condition"
      ? includesCondition(entry.condition ?? "", value)
      : valuesOf(entry, facet).includes(value);
  return (entry) =>
    chosen.every(([facet, value]) => has(entry, facet, value)) &&
    words.every((word) => textOf(entry).includes(word));
}

// The filter that finds this value and no other of those that are known.
function exactly(facet, value, known) {
  const isPart = (other) => other !== value && includesCondition(other, value);
  return facet === "condition" && known.some(isPart) ? value + ALONE : value;
}

function choicesOf(facet, known) {
  const parts = facet === "condition" ? known.flatMap((each) => each.split("+")) : [];
  return [...known, ...parts, ...known.map((each) => exactly(facet, each, known))];
}
