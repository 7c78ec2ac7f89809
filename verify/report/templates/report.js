"use strict";
// The page is complete without this script. It adds the filter, which lives in the address, and it
// keeps the reader's place in the history, so that Back and a reload return to it.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [search, filtering, matches, clear] = ["search", "filtering", "matches", "clear"].map((id) => document.getElementById(id));
const kinds = all(".tally button");
const pressed = (button) => button.getAttribute("aria-pressed") === "true";
let units;

// What can be found: a claim, or a paragraph, item or table of a lesson.
function unit(element, parts, isOf) {
  const text = parts.map((part) => part.textContent).join(" ").toLowerCase();
  return { element, isOf, words: text.split(/[^\p{L}\p{N}]+/u), tight: text.replace(/\s+/g, "") };
}

function findUnits() {
  const blocks = all(".lesson article > :not(ul, ol), .lesson article > :is(ul, ol) > li");
  const labels = (block) => [block, ...all(".label", block), block.nextElementSibling].filter((e) => e?.matches(".label"));
  return [
    ...blocks.map((b) => unit(b, [b], (kind) => labels(b).some((label) => label.classList.contains(kind)))),
    ...all(".claim").map((c) => unit(c, all("[data-words]", c), (kind) => c.dataset.kind === kind)),
  ];
}

// Several words are looked for as a phrase; only if that is nowhere, each on its own.
function matching(query, chosen) {
  const words = query.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
  const tight = query.replace(/\s+/g, "");
  const wanted = units.filter((one) => chosen.length === 0 || chosen.some(one.isOf));
  const phrase = words.length === 1 && words[0] === tight ? [] : wanted.filter((one) => one.tight.includes(tight));
  if (phrase.length > 0 || words.length === 0) return phrase;
  return wanted.filter((one) => words.every((word) => one.words.some((own) => own.startsWith(word))));
}

function filter() {
  const query = search.value.trim().toLowerCase();
  const chosen = kinds.filter(pressed).map((button) => button.dataset.kind);
  const active = query !== "" || chosen.length > 0;
  for (const element of all(".unmatched")) element.classList.remove("unmatched");
  for (const lesson of all(".lesson[data-opened]")) {
    lesson.open = false;
    delete lesson.dataset.opened;
  }
  filtering.hidden = !active;
  if (!active) return;
  units ??= findUnits();
  const found = new Set(matching(query, chosen).map((one) => one.element));
  const holders = new Set();
  for (const element of found) for (let e = element.parentElement; e && !holders.has(e); e = e.parentElement) holders.add(e);
  for (const { element } of units) element.classList.toggle("unmatched", !found.has(element));
  for (const holder of all(".group, .lesson, .unfiltered, .hint, .lesson article > :is(ul, ol)")) holder.classList.toggle("unmatched", !holders.has(holder));
  for (const lesson of all(".lesson:not(.unmatched, [open])")) {
    lesson.open = true;
    lesson.dataset.opened = "";
  }
  const claims = [...found].filter((element) => element.matches(".claim")).length;
  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
  matches.value = `Found ${count(found.size - claims, "passage")} and ${count(claims, "claim")}.`;
}

function setFilter(query, chosen) {
  search.value = query;
  for (const button of kinds) button.setAttribute("aria-pressed", String(chosen.includes(button.dataset.kind)));
  filter();
}

function remember() {
  const address = new URL(location.href);
  const only = kinds.filter(pressed).map((button) => ["only", button.dataset.kind]);
  address.search = new URLSearchParams([...(search.value ? [["q", search.value]] : []), ...only]);
  const open = all("details[open]:not([data-opened])").map((details) => details.id);
  try {
    history.replaceState({ y: scrollY, open }, "", address);
  } catch {
    // A sandboxed viewer keeps no history.
  }
}

function light(target) {
  for (const mark of all(".lit")) mark.classList.remove("lit");
  if (!target?.matches(".target")) return;
  const name = target.id.split("--").pop();
  for (const mark of all("mark[data-of]", target.closest("article"))) mark.classList.toggle("lit", mark.dataset.of === name);
}

function reveal(target) {
  if (target.closest(".unmatched")) setFilter("", []);
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  target.scrollIntoView();
}

function arrive() {
  const address = new URL(location.href);
  const target = document.getElementById(address.hash.slice(1));
  const place = history.state;
  if (place?.open) {
    const open = new Set(place.open);
    for (const details of all("details")) {
      details.open = open.has(details.id);
      delete details.dataset.opened;
    }
  }
  setFilter(address.searchParams.get("q") ?? "", address.searchParams.getAll("only"));
  light(target);
  if (place?.open) scrollTo(0, place.y);
  else if (target) reveal(target);
  remember();
}

function refilter() {
  filter();
  scrollTo(0, 0);
  rememberSoon();
}

let timer;
function rememberSoon() {
  clearTimeout(timer);
  timer = setTimeout(remember, 150); // browsers ration changes to the history
}

search.hidden = false;
search.addEventListener("input", refilter);
clear.addEventListener("click", () => {
  setFilter("", []);
  remember();
});
for (const button of kinds) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", String(!pressed(button)));
    refilter();
  });
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  remember();
  if (link.matches(".permalink")) {
    const copy = navigator.clipboard?.writeText(location.href.split(/[?#]/)[0] + link.hash);
    copy?.then(() => (link.textContent = "Link copied"), () => {});
  }
  // A link to where the address already points makes no new entry in the history.
  if (link.hash === location.hash) reveal(document.getElementById(link.hash.slice(1)));
});
history.scrollRestoration = "manual";
addEventListener("popstate", arrive);
addEventListener("scroll", rememberSoon);
addEventListener("toggle", rememberSoon, true);
addEventListener("beforeunload", remember);
arrive();

let folded = [];
addEventListener("beforeprint", () => {
  folded = all("details:not([open])");
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});
