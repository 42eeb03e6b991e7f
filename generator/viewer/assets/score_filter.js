
// Filtering and counting a list. `failure_list.py` describes its data.
const [SUBJECT, SORT, EXPECTED, GIVEN, SOURCE, OTHER] = [0, 1, 2, 3, 4, 5];
const SORT_FILTERS = ["field", "outcome", "cause", "change", "counted"];
const CHANGE_ORDER = [null, "broken", "fixed", "unsure"];
const RANKS = 4;

const valuesOf = (item, name) => [item[name] ?? []].flat();
const lowerText = (...parts) => parts.flat().join(" ").toLowerCase();

// The rows' numbers: broken before fixed, then those with crops, then the gravest.
function listOrder({ rows, sorts, cards }) {
  const cropped = new Set(cards.filter((card) => card.crops?.length).map((card) => card.row));
  const firstBins = sorts.map((sort) => CHANGE_ORDER.indexOf(sort.change) * 2 * RANKS + sort.rank);
  const bins = Array.from({ length: CHANGE_ORDER.length * 2 * RANKS }, () => []);
  for (const number of cropped) bins[firstBins[rows[number][SORT]]].push(number);
  rows.forEach((row, number) => {
    if (!cropped.has(number)) bins[firstBins[row[SORT]] + RANKS].push(number);
  });
  return [].concat(...bins);
}

// A test of a row. Each word must be in its values, or in what describes it.
function wordSearch({ labels, subjects, sorts }, search) {
  const tests = search.toLowerCase().split(/\s+/).filter(Boolean).map((word) => {
    const pattern = new RegExp(word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"), "i");
    const has = (value) => typeof value === "string" && pattern.test(value);
    const inLabels = labels.map((each) => has(lowerText(...Object.values(each))));
    const inSubject = subjects.map(([id, own, ...texts]) => inLabels[own] || has(id) || texts.some(has));
    const inSort = sorts.map((s) => has(lowerText(s.name, s.field, s.outcome, s.cause, s.change)));
    return (row) =>
      inSubject[row[SUBJECT]] || inSort[row[SORT]] ||
      has(row[EXPECTED]) || has(row[GIVEN]) || has(row[SOURCE]) || has(row[OTHER]);
  });
  return tests.length ? (row) => tests.every((test) => test(row)) : null;
}

// For each of the labels or sorts, the names of the filters that it fails.
function misses(items, chosen) {
  return items.map((item) =>
    chosen.filter(([name, value]) => !valuesOf(item, name).includes(value)).map(([name]) => name),
  );
}

// What each option of a menu would give, with the other filters as they are.
function optionCounts(name, items, missed, weights) {
  const counts = new Map();
  items.forEach((item, number) => {
    const weight = missed[number].every((filter) => filter === name) ? weights[number] : 0;
    for (const value of valuesOf(item, name)) counts.set(value, (counts.get(value) ?? 0) + weight);
  });
  return counts;
}

function filtered(data, order, { search, ...menus }) {
  const { labels, subjects, sorts, rows, unlisted } = data;
  const isOfSort = (name) => SORT_FILTERS.includes(name);
  const chosen = Object.entries(menus).filter(([, value]) => value);
  const labelMisses = misses(labels, chosen.filter(([name]) => !isOfSort(name)));
  const sortMisses = misses(sorts, chosen.filter(([name]) => isOfSort(name)));
  const [labelFits, sortFits] = [labelMisses, sortMisses].map((all) => all.map((m) => !m.length));
  const [labelWeights, sortWeights] = [labels, sorts].map((all) => new Uint32Array(all.length));
  const [isFound, labelsOf] = [wordSearch(data, search), subjects.map((subject) => subject[1])];

  function weigh(label, sort, count) {
    if (sortFits[sort]) labelWeights[label] += count;
    if (labelFits[label]) sortWeights[sort] += count;
    return labelFits[label] && sortFits[sort];
  }

  const fits = rows.map(
    (row) => (!isFound || isFound(row)) && weigh(labelsOf[row[SUBJECT]], row[SORT], 1),
  );
  let beyond = 0;
  for (const [label, sort, count] of unlisted) {
    if (!isFound) weigh(label, sort, count);
    if (labelFits[label] && sortFits[sort]) beyond += count;
  }
  return {
    numbers: order.filter((number) => fits[number]),
    unlisted: isFound ? 0 : beyond,
    unsearched: isFound ? beyond : 0,
    counts: (name) =>
      isOfSort(name)
        ? optionCounts(name, sorts, sortMisses, sortWeights)
        : optionCounts(name, labels, labelMisses, labelWeights),
  };
}
