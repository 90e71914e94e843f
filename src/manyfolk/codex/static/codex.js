// Search, sorting and filtering. Packs' text only ever goes into textContent.
"use strict";

const loosely = (text) => text.toLowerCase().replace(/['_-]/g, " ");
const wordsOf = (text) => loosely(text).split(/\s+/).filter(Boolean);

function search(query) {
  const words = wordsOf(query), whole = words.join(" ");
  const rank = ([name]) => {
    const bare = loosely(name).replace(/ \(.*\)$/, "");
    return bare === whole ? 0 : bare.startsWith(whole) ? 1 : bare.includes(whole) ? 2 : 3;
  };
  const fits = ([name, kind, , aka]) =>
    words.every((word) => loosely(`${name} ${aka} ${kind}`).includes(word));
  return words.length ? NAMES.filter(fits).sort((a, b) => rank(a) - rank(b)).slice(0, 30) : [];
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function setUpSearch() {
  const box = document.getElementById("search"), list = document.getElementById("found");
  box.addEventListener("input", () => {
    const rows = search(box.value).map(([name, kind, path]) =>
      element("li", {}, element("a", { href: document.body.dataset.root + path },
        name, element("small", {}, kind))));
    const none = box.value.trim() ? [element("li", { className: "none" }, "Nothing has that name.")] : [];
    list.replaceChildren(...(rows.length ? rows : none));
  });
  box.form.addEventListener("submit", (event) => {
    event.preventDefault();
    list.querySelector("a")?.click();
  });
  box.form.addEventListener("keydown", (event) => {
    const stops = [box, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(document.activeElement) + step]?.focus();
    }
    if (event.key === "Escape") list.replaceChildren();
  });
  document.addEventListener("click", (event) => {
    if (!box.form.contains(event.target)) list.replaceChildren();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target.tagName !== "INPUT") {
      event.preventDefault();
      box.focus();
    }
  });
}

const collator = new Intl.Collator("en", { numeric: true });

function compare(a, b) {
  const [x, y] = [a, b].map((text) => parseFloat(text.replaceAll(",", "")));
  return x - y || collator.compare(a, b);
}

function setUpGrid(grid) {
  const body = grid.querySelector("tbody"), headings = [...grid.querySelectorAll("th")];
  const rows = [...body.rows];
  headings.forEach((heading, at) => heading.addEventListener("click", () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    headings.forEach((each) => each.removeAttribute("aria-sort"));
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const text = (row) => row.cells[at].textContent;
    // Empty cells go last, whichever way the rest run.
    rows.sort((a, b) => !text(a) - !text(b) || sign * compare(text(a), text(b)));
    body.append(...rows);
  }));
  const [box, count] = grid.previousElementSibling.children;
  const texts = new Map(rows.map((row) =>
    [row, loosely([...row.cells].map((cell) => cell.textContent).join(" "))]));
  box.addEventListener("input", () => {
    const words = wordsOf(box.value);
    rows.forEach((row) => { row.hidden = !words.every((word) => texts.get(row).includes(word)); });
    count.value = words.length ? `${rows.filter((row) => !row.hidden).length} of ${rows.length}` : "";
  });
}

setUpSearch();
document.querySelectorAll(".grid").forEach(setUpGrid);
