"use strict";
// The page is complete without this script, which adds the filter and opens what is linked to.
const all = (selector) => [...document.querySelectorAll(selector)];
const claims = all(".claim");
const verdicts = all(".tally button");
const [search, clear, matches] = ["search", "clear", "matches"].map((id) => document.getElementById(id));
const pressed = (button) => button.getAttribute("aria-pressed") === "true";
let texts;

function filter() {
  texts ??= claims.map((claim) => claim.textContent.toLowerCase());
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = verdicts.filter(pressed).map((button) => button.dataset.verdict);
  const active = words.length + chosen.length > 0;
  claims.forEach((claim, i) => {
    const wanted = chosen.length === 0 || chosen.includes(claim.dataset.verdict);
    claim.hidden = !(wanted && words.every((word) => texts[i].includes(word)));
  });
  for (const group of all(".group")) group.hidden = !group.querySelector(".claim:not([hidden])");
  for (const section of all(".unfiltered")) section.hidden = active;
  clear.hidden = !active;
  matches.value = active ? `${claims.filter((claim) => !claim.hidden).length} of ${claims.length} claims` : "";
}

function showAll() {
  search.value = "";
  for (const button of verdicts) button.setAttribute("aria-pressed", "false");
  filter();
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  if (target.closest("[hidden]")) showAll();
  target.closest("details")?.setAttribute("open", "");
  target.scrollIntoView();
}

if (search) {
  document.getElementById("filter").hidden = false;
  search.addEventListener("input", filter);
  clear.addEventListener("click", showAll);
  for (const button of verdicts) {
    button.addEventListener("click", () => {
      button.setAttribute("aria-pressed", String(!pressed(button)));
      filter();
    });
  }
}

addEventListener("click", (event) => reveal(event.target.closest("a[href^='#']")?.hash ?? ""));
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);

let folded = [];
addEventListener("beforeprint", () => {
  folded = all("details:not([open])");
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});
