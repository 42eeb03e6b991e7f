"use strict";

// A list of documents, households or questions. Its filters and page are kept in the address.
const PAGE_SIZE = 48;
const listing = document.getElementById("listing");
const [items, previous, next, clear] = ["items", "previous", "next", "clear"].map((id) =>
  document.getElementById(id),
);
const selects = [...listing.querySelectorAll("select")];
const controls = [...selects, listing.querySelector("input")];
const known = new Map(selects.map((select) => [select, new Set()]));
const entries = [];
let matching = [];
let page = 1;
let reading = true;
let problem = "";

const filters = () =>
  new URLSearchParams(controls.filter(({ value }) => value).map(({ name, value }) => [name, value]));

function offer(select, values) {
  for (const value of values) {
    const options = [...select.options];
    if (options.some((option) => option.value === value)) continue;
    select.add(new Option(value, value), options.find((option) => option.value > value) ?? null);
  }
}

function show() {
  const { list, total } = listing.dataset;
  if (!reading) page = Math.min(page, Math.ceil(matching.length / PAGE_SIZE) || 1);
  const start = (page - 1) * PAGE_SIZE;
  const visible = matching.slice(start, start + PAGE_SIZE);
  // Items that stay are left alone, so that the focus survives each new part.
  const kept = [...items.children].every((old, n) => old.id === `entry-${visible[n]?.id}`);
  if (!kept) items.replaceChildren();
  items.append(...visible.slice(items.children.length).map((entry) => item(list, entry)));
  keepTabStop(items);

  // Each link takes the filter along, for Next and Previous.
  const filter = String(filters());
  const suffix = filter && list !== "households" ? `#${filter}` : "";
  visible.forEach(({ id }, n) => (items.children[n].firstChild.href = `${list}/${id}.html${suffix}`));

  const size = !filter && Number(total);
  const count = figure(size || matching.length) + (reading && !size ? " so far…" : "");
  const range = `${figure(start + 1)}–${figure(start + visible.length)} of ${count}`;
  const empty = reading ? "Looking…" : "Nothing matches.";
  listing.querySelector("output").value = problem || (visible.length ? range : empty);
  listing.dataset.read = !reading;
  previous.ariaDisabled = page === 1;
  next.ariaDisabled = start + PAGE_SIZE >= matching.length;
  clear.hidden = !filter;
}

function go(number) {
  page = number;
  const state = filters();
  if (page > 1) state.set("page", page);
  history.replaceState(null, "", `#${state}`);
  show();
}

function refilter() {
  matching = entries.filter(matcher(filters()));
  go(1);
}

function readAddress() {
  const state = address();
  for (const select of selects) offer(select, [state.get(select.name) ?? ""]);
  for (const control of controls) control.value = state.get(control.name) ?? "";
  page = Math.max(1, parseInt(state.get("page")) || 1);
  matching = entries.filter(matcher(filters()));
  show();
}

function receive(part, more) {
  reading = more;
  entries.push(...part);
  matching.push(...part.filter(matcher(filters())));
  for (const [select, values] of known) {
    for (const entry of part) for (const value of valuesOf(entry, select.name)) values.add(value);
    offer(select, choicesOf(select.name, [...values]));
  }
  show();
}

for (const [button, step] of [[previous, -1], [next, 1]]) {
  button.addEventListener("click", () => button.ariaDisabled === "true" || go(page + step));
}
clear.addEventListener("click", () => {
  for (const control of controls) control.value = "";
  refilter();
  selects[0].focus();
});
listing.addEventListener("input", refilter);
addEventListener("hashchange", readAddress);
// After Back, a browser may have put values of its own into the controls.
addEventListener("pageshow", ({ persisted }) => persisted && readAddress());
readAddress();
readList(listing.dataset.list, receive).catch(({ message }) => {
  [reading, problem] = [false, message];
  show();
});
