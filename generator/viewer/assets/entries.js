"use strict";

// Lists arrive in parts, as scripts, one at a time.
const LISTS = new URL("../lists/", document.currentScript.src);
let lastPart = Promise.resolve();

function readPart(name, number) {
  const request = () =>
    new Promise((resolve, reject) => {
      const script = element("script", { src: new URL(`${name}-${number}.js`, LISTS) });
      window.receivePart = (entries, more) => resolve({ entries, more });
      script.onload = () => script.remove();
      script.onerror = () => reject(new Error(`Part of the list cannot be read: see ${script.src}`));
      document.head.append(script);
    });
  return (lastPart = lastPart.then(request, request));
}

// `onPart` gets the new entries, and whether more are to come.
async function readList(name, onPart) {
  if (name === "households") return readHouseholds(onPart);
  for (let number = 0, more = true; more; number++) {
    const part = await readPart(name, number);
    onPart(part.entries, (more = part.more));
  }
}

// A household's documents follow one another, and may run on into the next part.
function readHouseholds(onPart) {
  let waiting = [];
  return readList("documents", (part, more) => {
    const groups = [...Map.groupBy([...waiting, ...part], (each) => each.household).values()];
    waiting = more ? groups.pop() : [];
    onPart(groups.map(household), more);
  });
}

function household(documents) {
  const all = (name) => [...new Set(documents.flatMap((each) => each[name] || []))];
  const { household: id, split, stratum } = documents[0];
  const [form, year] = [all("form").sort(), all("year").sort()];
  const [tags, recipient, issuer] = ["tags", "recipient", "issuer"].map(all);
  return { id, split, stratum, tags, form, year, recipient, issuer, size: documents.length };
}
