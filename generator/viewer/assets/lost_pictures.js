"use strict";

// A picture that does not load gives way to a message. This must listen before any has failed.
document.addEventListener(
  "error",
  ({ target }) => {
    if (!target.matches("img, image")) return;
    const paper = target.closest(".paper");
    const advice = paper ? " Run gen-corpus verify on the corpus." : "";
    const message = element("p", { className: "lost" }, `Its file is missing or damaged.${advice}`);
    (paper ?? target).replaceWith(message);
  },
  true,
);
