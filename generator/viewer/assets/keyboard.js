"use strict";

// A list is one stop for Tab, and the arrow keys move within it.
const stopsOf = (list) => [...list.querySelectorAll("[tabindex]")].filter((each) => each.offsetParent);

function keepTabStop(list) {
  const stops = stopsOf(list);
  if (stops.length && !stops.some((stop) => stop.tabIndex === 0)) stops[0].tabIndex = 0;
}

for (const list of document.querySelectorAll("[data-arrows]")) {
  keepTabStop(list);
  addEventListener("change", () => keepTabStop(list));
  list.addEventListener("focusin", ({ target }) => {
    if (!target.matches("[tabindex]")) return; // a link within a row
    for (const stop of list.querySelectorAll("[tabindex='0']")) stop.tabIndex = -1;
    target.tabIndex = 0;
  });
  list.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" && event.target.matches("tr")) event.target.querySelector("a")?.click();
    const stops = stopsOf(list);
    const at = stops.indexOf(event.target.closest("[tabindex]"));
    const columns = stops.filter((stop) => stop.offsetTop === stops[0].offsetTop).length;
    const to = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at - columns,
      ArrowDown: at + columns,
      Home: 0,
      End: stops.length - 1,
    }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    stops[to]?.focus();
  });
}

const SHORTCUTS = {
  "[": "#previous",
  "]": "#next",
  "/": "input[type='search']",
  "+": "#zoom-in",
  "=": "#zoom-in",
  "-": "#zoom-out",
  0: "#zoom-reset",
};

addEventListener("keydown", (event) => {
  // Ctrl with Alt is AltGr, which some keyboards need for a bracket.
  const isBrowsers = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isBrowsers || event.target.matches("input[type='search']")) return;
  const target = SHORTCUTS[event.key] && document.querySelector(SHORTCUTS[event.key]);
  if (!target) return;
  event.preventDefault();
  if (!target.closest(".zoom")) target.focus();
  target.click();
});
