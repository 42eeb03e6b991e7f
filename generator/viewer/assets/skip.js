"use strict";

// The skip link moves the focus and leaves the address alone, since the filters are kept there.
addEventListener("click", (event) => {
  if (!event.target.matches(".skip")) return;
  event.preventDefault();
  Object.assign(document.getElementById("main"), { tabIndex: -1 }).focus();
});
