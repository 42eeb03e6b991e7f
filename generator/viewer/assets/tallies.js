"use strict";

// Documents counted by one facet, in all and by form. A name that the recipe asks for starts at 0.
function newTally(asked) {
  return { all: new Map(asked.map((name) => [name, 0])), byForm: new Map() };
}

function addTo(tally, facet, entry) {
  if (!tally.byForm.has(entry.form)) tally.byForm.set(entry.form, new Map());
  for (const counts of [tally.all, tally.byForm.get(entry.form)]) {
    for (const value of valuesOf(entry, facet)) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
}

// The list of exactly the documents that were counted under this name.
function linkTo(tally, facet, name, others = {}) {
  const present = [...tally.all.keys()].filter((each) => tally.all.get(each));
  return `index.html#${new URLSearchParams({ ...others, [facet]: exactly(facet, name, present) })}`;
}
