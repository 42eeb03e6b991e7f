
// The lists' controls. The address, `#section?filter=value`, is the only state.
const BATCH = 50;
const MOST_AT_ONCE = 1000;

function readAddress() {
  const [section, ...query] = location.hash.slice(1).split("?");
  return { section, filters: new URLSearchParams(query.join("?")) };
}

const addressOf = (section, filters) => `#${section}${String(filters) && "?"}${filters}`;
const plural = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

function fillMenu(menu, counts, chosen) {
  if (chosen && !counts.has(chosen)) counts.set(chosen, 0);
  // There are hundreds of fields, so that menu alone drops those that the other filters rule out.
  const isOffered = ([value, count]) => count || value === chosen || menu.name !== "field";
  const options = [...counts].filter(isOffered).sort(([a], [b]) => a.localeCompare(b, "en"));
  menu.replaceChildren(
    new Option("All", ""),
    ...options.map(([value, count]) => new Option(`${value} (${figure(count)})`, value)),
  );
  menu.value = chosen;
  menu.closest("label").classList.toggle("chosen", Boolean(chosen));
}

function tallyOf({ numbers, unlisted, unsearched }, shown, total, noun, chosen) {
  const matching = numbers.length + unlisted;
  const parts = [`Showing ${figure(shown)} of ${plural(matching, noun)}`];
  parts.push(chosen.length ? ` for ${chosen.join(", ")}. There are ${figure(total)} in all.` : ".");
  if (unlisted) parts.push(` ${figure(unlisted)} of these are counted and not listed.`);
  if (unsearched) parts.push(` Not listed, and so not searched: ${figure(unsearched)}.`);
  return parts.join("");
}

// Returns the function that brings the list into line with the address.
function startList(root, data) {
  const { list: section, noun, prefix } = root.dataset;
  const list = data[section];
  const controls = [...root.querySelectorAll("select, input")];
  const [shelf, more, clear] = [".cards", ".more", ".clear"].map((each) => root.querySelector(each));
  const [order, cards] = [listOrder(list), new Map(list.cards.map((card) => [card.row, card]))];
  const total = list.unlisted.reduce((sum, [, , count]) => sum + count, list.rows.length);
  let [wanted, found] = [null, null];

  function extend(count) {
    const next = found.numbers.slice(shelf.childElementCount, shelf.childElementCount + count);
    shelf.append(...next.map((number) => cardOf(list, number, cards.get(number), data)));
    const [shown, left] = [shelf.childElementCount, found.numbers.length - shelf.childElementCount];
    const chosen = controls.filter(({ name }) => wanted[name]).map(({ name, parentNode }) =>
      `${parentNode.firstChild.data.toLowerCase()} ${name === "search" ? `“${wanted[name]}”` : wanted[name]}`);
    root.querySelector("output").value = tallyOf(found, shown, total, noun, chosen);
    more.hidden = !left;
    more.textContent = left > MOST_AT_ONCE ? `Show ${figure(MOST_AT_ONCE)} more` : `Show the other ${figure(left)}`;
    clear.hidden = !chosen.length;
  }

  function update() {
    const { filters } = readAddress();
    const next = Object.fromEntries(controls.map(({ name }) => [name, filters.get(prefix + name) ?? ""]));
    if (JSON.stringify(next) === JSON.stringify(wanted)) return;
    [wanted, found] = [next, filtered(list, order, next)];
    for (const control of controls) {
      if (control.options) fillMenu(control, found.counts(control.name), wanted[control.name]);
      else if (control.value !== wanted.search) control.value = wanted.search;
    }
    shelf.replaceChildren();
    extend(BATCH);
  }

  function choose(values, step) {
    const { filters } = readAddress();
    for (const [name, value] of values) {
      if (value) filters.set(prefix + name, value);
      else filters.delete(prefix + name);
    }
    history[step]("seen", "", addressOf(section, filters));
    update();
  }

  root.addEventListener("input", ({ target: { name, value } }) =>
    choose([[name, value]], name === "search" && wanted.search ? "replaceState" : "pushState"));
  clear.addEventListener("click", () => {
    choose(controls.map(({ name }) => [name, ""]), "pushState");
    controls[0].focus({ preventScroll: true }); // the button has gone
  });
  more.addEventListener("click", () => extend(MOST_AT_ONCE));
  return update;
}

addEventListener("DOMContentLoaded", () => {
  const data = JSON.parse(document.getElementById("data").textContent);
  const updates = [...document.querySelectorAll("[data-list]")].map((root) => startList(root, data));

  // After Back or a reload, the browser itself returns to where the reader was.
  function follow() {
    for (const update of updates) update();
    const target = history.state ? null : document.getElementById(readAddress().section);
    history.replaceState("seen", "");
    if (!target) return;
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  }

  // A link to a section keeps the filters, and a chart's link brings its own.
  addEventListener("click", (event) => {
    const href = event.target.closest("a[href^='#']")?.getAttribute("href");
    if (!href || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", href.includes("?") ? href : addressOf(href.slice(1), readAddress().filters));
    follow();
  });
  addEventListener("popstate", follow);
  follow();
});
