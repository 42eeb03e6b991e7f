"use strict";

// How each list draws one of its entries.
const quiet = (...parts) => element("div", { className: "quiet" }, parts.filter(Boolean).join(" · "));
const chips = (entry) => entry.tags.map((tag) => element("span", { className: "chip warn" }, tag));

const DRAW = {
  documents: (entry) => [
    element("img", { loading: "lazy", alt: "", src: `thumbnails/${entry.id}.jpg` }),
    element(
      "div",
      { className: "about" },
      element("b", {}, entry.form.toUpperCase()),
      quiet(entry.recipient),
      quiet(entry.year, entry.layout, entry.split),
      element("span", { className: "chip" }, entry.condition),
      ...chips(entry),
    ),
  ],
  households: (entry) => [
    element(
      "div",
      {},
      element("b", {}, entry.recipient.join(", ") || entry.id),
      quiet(entry.form.join(", ").toUpperCase()),
      ...chips(entry),
    ),
    element(
      "div",
      { className: "answer" },
      `${figure(entry.size)} document${entry.size === 1 ? "" : "s"}`,
      quiet(entry.year.join(", "), entry.split),
    ),
  ],
  questions: (entry) => [
    element("div", {}, entry.question, quiet(entry.kind, entry.split, ...entry.tags)),
    element(
      "div",
      { className: `answer ${entry.answer === null ? "none" : "literal right"}` },
      String(entry.answer ?? "no answer"),
    ),
  ],
};

function item(list, entry) {
  const link = element("a", { tabIndex: -1 }, ...DRAW[list](entry));
  return element("li", { id: `entry-${entry.id}` }, link);
}
