"use strict";

// Strings among the children become text nodes, so a key's text is never read as markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const address = () => new URLSearchParams(location.hash.slice(1));
