"use strict";

// Pages are zoomed together, by buttons, keys or a double click, and dragged with a mouse.
const ZOOMS = [1, 1.5, 2, 3, 4, 6];
const READABLE = 7; // pixels, from the foot of a figure to its top
const workspace = document.querySelector(".split");
let zoom = 1;
let isZoomChosen = false;

function scrollPane(pane, x, y) {
  pane.scrollBy(x, y);
  if (!scrollsItself(pane)) scrollBy(0, y);
}

// The point that stays still: the pointer, the lit ink if it is in view, or else the middle.
function pivot(pane, event) {
  if (pane.contains(event?.target ?? null)) return [event.clientX, event.clientY];
  const { left, right, top, bottom } = pane.getBoundingClientRect();
  const seen = { left, right, top: Math.max(top, 0), bottom: Math.min(bottom, innerHeight) };
  const inks = [...pane.querySelectorAll(".lit:not(.box)")].filter(isShown);
  const points = inks.map((each) => middleOf(each.getBoundingClientRect()));
  const isSeen = ([x, y]) => x > left && x < right && y > seen.top && y < seen.bottom;
  return points.find(isSeen) ?? middleOf(seen);
}

function setZoom(to, event) {
  const held = [...document.querySelectorAll(".pages")].map((pane) => {
    const [x, y] = pivot(pane, event);
    const { left, top, width, height } = pane.firstElementChild.getBoundingClientRect();
    return { pane, x, y, across: (x - left) / width, down: (y - top) / height };
  });
  zoom = to;
  workspace.style.setProperty("--zoom", zoom);
  workspace.classList.toggle("zoomed", zoom > 1);
  document.getElementById("zoom-reset").textContent = `${zoom * 100}%`;
  for (const { pane, x, y, across, down } of held) {
    const { left, top, width, height } = pane.firstElementChild.getBoundingClientRect();
    scrollPane(pane, left + across * width - x, top + down * height - y);
  }
}

// Ink that is too small to read is enlarged, until the reader chooses a zoom.
function makeReadable(shapes) {
  const heights = shapes.filter((each) => !each.matches(".box")).map((shape) => {
    const [first, , , last] = [...shape.points].map((each) => each.matrixTransform(shape.getScreenCTM()));
    return Math.hypot(last.x - first.x, last.y - first.y);
  });
  const least = Math.min(...heights);
  if (isZoomChosen || least >= READABLE) return;
  setZoom(ZOOMS.find((each) => (least * each) / zoom >= READABLE) ?? ZOOMS.at(-1));
}

function chooseZoom(step, event) {
  isZoomChosen = true;
  setZoom(step ? (ZOOMS[ZOOMS.indexOf(zoom) + step] ?? zoom) : 1, event);
}

for (const [id, step] of [["zoom-in", 1], ["zoom-out", -1], ["zoom-reset", 0]]) {
  document.getElementById(id).addEventListener("click", () => chooseZoom(step));
}
for (const pane of document.querySelectorAll(".pages")) {
  pane.addEventListener("dblclick", (event) => chooseZoom(zoom < 3 ? 2 : 0, event));
  pane.addEventListener("dragstart", (event) => event.preventDefault());
  pane.addEventListener("mousemove", ({ buttons, movementX, movementY }) => {
    if (buttons === 1 && zoom > 1) scrollPane(pane, -movementX, -movementY);
  });
}
