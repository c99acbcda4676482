"use strict";

// Every frame was computed by the model. This only copies one onto the board.
for (const replay of document.querySelectorAll(".replay")) {
  const frames = JSON.parse(replay.querySelector("script").textContent);
  const cells = replay.querySelectorAll(".board td");
  const texts = replay.querySelectorAll("li");
  const slider = replay.querySelector("input");
  const buttons = replay.querySelectorAll("button");
  const last = frames.length - 1;
  let at = 0;

  const target = (go) => Math.max(0, Math.min(last, { first: 0, back: at - 1, next: at + 1, last }[go]));
  const show = (step) => {
    at = step;
    const [digits, marks] = frames[at].map((joined) => joined.split(" "));
    cells.forEach((cell, index) => {
      cell.textContent = digits[index] === "." ? "" : digits[index];
      cell.dataset.mark = marks[index];
    });
    slider.value = at + 1;
    replay.querySelector(".step").textContent = `${at + 1} of ${frames.length}. ${texts[at].textContent}`;
    buttons.forEach((button) => button.setAttribute("aria-disabled", target(button.dataset.go) === at));
  };

  buttons.forEach((button) => button.addEventListener("click", () => show(target(button.dataset.go))));
  slider.addEventListener("input", () => show(slider.valueAsNumber - 1));
  replay.addEventListener("keydown", (event) => {
    const go = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" }[event.key];
    if (go && event.target !== slider && !event.altKey && !event.metaKey) {
      event.preventDefault();
      show(target(go));
    }
  });
  replay.querySelector(".controls").hidden = false;
  show(0);
}

const filter = document.querySelector(".filter");
if (filter) {
  const search = filter.querySelector("input");
  const verdict = filter.querySelector("select");
  const claims = [...document.querySelectorAll(".claim")];

  const apply = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const claim of claims) {
      const text = [...claim.querySelectorAll(":scope > h3, :scope > p")].map((p) => p.textContent).join(" ");
      const wanted = !verdict.value || claim.dataset.verdict === verdict.value;
      claim.hidden = !wanted || !words.every((word) => text.toLowerCase().includes(word));
    }
    for (const chapter of document.querySelectorAll(".chapter")) {
      chapter.hidden = !chapter.querySelector(".claim:not([hidden])");
    }
    filter.querySelector("output").value = `${claims.filter((c) => !c.hidden).length} of ${claims.length} claims`;
  };

  filter.addEventListener("input", apply);
  // A link to a claim must not lead to one that the filter hides.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (link && document.getElementById(link.hash.slice(1))?.closest("[hidden]")) {
      search.value = verdict.value = "";
      apply();
    }
  });
  filter.hidden = false;
  apply();
}
