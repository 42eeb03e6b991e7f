"use strict";

// Brings lit rows and lit ink into view.
const isShown = (each) => each.getClientRects().length > 0;
const scrollsItself = (pane) => pane.scrollHeight > pane.clientHeight + 1;
const middleOf = ({ left, right, top, bottom }) => [(left + right) / 2, (top + bottom) / 2];

// Scrolls each table alone: moving the window would take the quad from under the pointer.
function revealRows(lit) {
  const rows = lit.filter((each) => each.matches(".scrolls tr") && isShown(each));
  for (const [pane, [row]] of Map.groupBy(rows, (each) => each.closest(".scrolls"))) {
    const [inner, outer] = [row, pane].map((each) => each.getBoundingClientRect());
    const top = Math.max(outer.top, 0) + (pane.querySelector("thead")?.offsetHeight ?? 0);
    const bottom = Math.min(outer.bottom, innerHeight);
    if (inner.top < top || inner.bottom > bottom) {
      pane.scrollTop += middleOf(inner)[1] - (top + bottom) / 2;
    }
  }
}

// For each document, the first of its lit ink, or else of its lit boxes. Superseded ink comes last.
function litInk() {
  const rank = (each) => 2 * each.matches(".box") + each.matches(".superseded");
  const shapes = [...document.querySelectorAll(".pages polygon.lit")].filter(isShown);
  const byPane = Map.groupBy(shapes, (each) => each.closest(".pages"));
  return [...byPane.values()].map((those) => those.toSorted((a, b) => rank(a) - rank(b))[0]);
}

function revealInk(shapes) {
  for (const shape of shapes) {
    const pane = shape.closest(".pages");
    const [[x, y], [paneX, paneY]] = [shape, pane].map((each) => middleOf(each.getBoundingClientRect()));
    pane.scrollBy(x - paneX, y - paneY);
  }
  const pane = shapes[0]?.closest(".pages");
  if (pane) (scrollsItself(pane) ? pane.parentNode : shapes[0]).scrollIntoView({ block: "nearest" });
}
