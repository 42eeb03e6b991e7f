
// Drawing one row of a list. Text enters only as text nodes, so a pipeline's text stays text.
const TONES = { nowhere: "bad", missed: "", plain: "", broken: "bad", fixed: "good" };

const tagged = (tag, className, ...parts) => element(tag, { className }, ...parts.filter(Boolean));

function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

const chip = (text, kind) => tagged("span", `chip ${TONES[kind] ?? "warn"}`, text);
const absent = (words) => tagged("span", "none", words);
const literal = (...parts) => tagged("bdi", "literal", ...parts);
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
  if (runs?.length) return [literal(...runs.map(([run, differs]) => (differs ? tagged("mark", "", run) : run)))];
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
  return tagged("dl", "pair", ...lines.flatMap(([term, tone, parts]) => [
    tagged("dt", "", term), tagged("dd", tone, ...parts),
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
  const side = { broken: "in B: ", fixed: "in A: " }[sort.change] ?? "";
  const fault = isField && hasCause ? `${sort.outcome}, ${sort.cause}` : sort.cause;
  const heading = tagged(
    "h3", "", isField ? tagged("code", "", sort.name) : text, " ",
    side && chip(sort.change, sort.change), " ",
    chip(side + fault, side ? "plain" : sort.cause),
  );
  const source = !card?.runs?.length && row[SOURCE];
  const why = sort.cause !== "missed" && explanations[sort.cause].slice(0, -1);
  const about = isField ? [labels.form.toUpperCase(), text, labels.layout, labels.condition] : [sort.name];
  about.push(...labels.tag, `${labels.split} split`, `${labels.stratum} stratum`);
  const names = [!path.includes(id) && tagged("code", "", id), " ", path && tagged("code", "path", path)];
  const notes = tagged(
    "div", "quiet",
    why && tagged("p", "", why, source && ": ", source && tagged("code", "", source), "."),
    card?.problem && tagged("p", "", card.problem),
    tagged("p", "about", about.join(" · "), " · ", ...names),
  );
  const crops = (card?.crops ?? []).map((crop) => cropOf(crop, sheets));
  const more = card?.more && tagged("p", "quiet", `More pages of evidence: ${card.more}.`);
  return tagged(
    "article", `card failure ${sort.outcome === "unsure" ? "unsure" : ""} ${crops.length ? "" : "plain"}`,
    tagged("div", "finding", heading, values, notes),
    crops.length && tagged("div", "crops", ...crops, more),
  );
}
