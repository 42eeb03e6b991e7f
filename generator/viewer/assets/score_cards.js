
// Drawing one row of a list. Text enters only as text nodes, so a pipeline's text stays text.
const TONES = { nowhere: "bad", missed: "", broken: "bad", fixed: "good" };

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

const chip = (text, kind) => element("span", `chip ${TONES[kind] ?? "warn"}`, text);
const absent = (words) => element("span", "none", words);
const literal = (...parts) => element("bdi", "literal", ...parts);
const boxOf = ([left, top, right, bottom]) => ({ x: left, y: top, width: right - left, height: bottom - top });

function cropOf({ sheet, view, turn, label, shapes }, sheets) {
  const crop = document.getElementById("crop").content.firstElementChild.cloneNode(true);
  const [svg, turned, image] = crop.querySelectorAll("svg, g, image");
  withAttributes(svg, { viewBox: Object.values(boxOf(view)).join(" "), "aria-label": label });
  withAttributes(turned, { transform: `rotate(-${turn})` });
  withAttributes(image, { href: sheets[sheet].source, ...boxOf(sheets[sheet].frame) });
  for (const [kind, points] of shapes) {
    const polygon = document.createElementNS(svg.namespaceURI, "polygon");
    turned.append(withAttributes(polygon, { class: kind, points }));
  }
  crop.querySelector("figcaption").textContent = label;
  return crop;
}

function fieldValue(value, runs) {
  if (runs?.length) return [literal(...runs.map(([run, differs]) => (differs ? element("mark", "", run) : run)))];
  return [value == null ? absent("nothing") : literal(String(value))];
}

function replyOf(reply, isRefusal) {
  if (reply == null) return [absent("no reply")];
  if (!reply.trim()) return [absent("a refusal, with no text")];
  return [isRefusal && absent("a refusal: "), literal(reply)];
}

// What was expected, and what each side gave. `failing` is the value that the row is about.
function valuesList({ change }, expected, failing, other) {
  const sides = {
    broken: [["A gave", "", other], ["B gave", "given", failing]],
    fixed: [["A gave", "given", failing], ["B gave", "", other]],
    unsure: [["A gave", "", other], ["B gave", "", failing]],
  };
  const lines = [["Expected", "right", [expected]], ...(sides[change] ?? [["Given", "given", failing]])];
  return element("dl", "pair", ...lines.flatMap(([term, tone, parts]) => [
    element("dt", "", term), element("dd", tone, ...parts),
  ]));
}

function cardOf(list, number, card, { sheets, explanations }) {
  const row = list.rows[number];
  const [[id, own, text, path], sort] = [list.subjects[row[SUBJECT]], list.sorts[row[SORT]]];
  const labels = list.labels[own];
  const [isField, hasCause] = [Boolean(labels.form), sort.cause !== sort.outcome];
  const blank = absent(isField ? "blank" : "a refusal, since the documents hold no answer");
  const expected = row[EXPECTED] == null ? blank : literal(String(row[EXPECTED]));
  const values = isField
    ? valuesList(sort, expected, fieldValue(row[GIVEN], card?.runs), fieldValue(row[OTHER]))
    : valuesList(sort, expected, replyOf(row[GIVEN], sort.cause === "refused"), replyOf(row[OTHER], row[EXPECTED] == null && sort.change !== "unsure"));
  const side = { broken: "B ", fixed: "A " }[sort.change] ?? "";
  const heading = element(
    "h3", "", isField ? element("code", "", sort.name) : text, " ",
    side && chip(sort.change, sort.change), " ",
    chip(side + sort.outcome + (hasCause ? `: ${sort.cause}` : ""), side ? "missed" : sort.cause),
  );
  const source = !card?.runs?.length && row[SOURCE];
  const why = sort.cause !== "missed" && explanations[sort.cause].slice(0, -1);
  const about = isField ? [labels.form.toUpperCase(), text, labels.layout, labels.condition] : [sort.name];
  about.push(...labels.tag, `${labels.split} split`, `${labels.stratum} stratum`);
  const names = [!path.includes(id) && element("code", "", id), " ", path && element("code", "path", path)];
  const notes = element(
    "div", "quiet",
    why && element("p", "", why, source && ": ", source && element("code", "", source), "."),
    card?.problem && element("p", "", card.problem),
    element("p", "about", about.join(" · "), " · ", ...names),
  );
  const crops = (card?.crops ?? []).map((crop) => cropOf(crop, sheets));
  const more = card?.more && element("p", "quiet", `More pages of evidence: ${card.more}.`);
  return element(
    "article", `card failure ${sort.outcome === "unsure" ? "unsure" : ""} ${crops.length ? "" : "plain"}`,
    element("div", "finding", heading, values, notes),
    crops.length && element("div", "crops", ...crops, more),
  );
}
