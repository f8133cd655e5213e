// Filtering. The report is whole without it.

/** "Café" is found by "cafe". */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();

const groups = all("[data-group]").map((section) => {
  const items = all("[data-item]", section).map((node) => ({ node, isProblem: ["bad", "unsure"].includes(node.dataset.tone) }));
  const group = { section, items, limit: Number(section.dataset.limit ?? Infinity), more: element("button", "more") };
  group.more.addEventListener("click", () => {
    const next = items.find(({ node }) => !node.hidden && node.classList.contains("beyond")).node;
    group.limit = Infinity;
    filter();
    // The button is gone now, and the keyboard should carry on from where it stood.
    next.tabIndex = -1;
    next.focus();
  });
  section.append(group.more);
  return group;
});

function filter() {
  const words = folded(one("#words").value).split(/\s+/).filter(Boolean);
  const problemsOnly = one("#problems").checked;
  const isFiltered = problemsOnly || words.length > 0;
  const holds = (item, word) => (item.text ??= folded(item.node.textContent)).includes(word);
  const wanted = (item) => (item.isProblem || !problemsOnly) && words.every((word) => holds(item, word));
  const matches = groups.reduce((sum, group) => sum + show(group, wanted), 0);
  for (const section of all("[data-overview]")) section.hidden = isFiltered;
  one("#matches").textContent = isFiltered ? `${matches.toLocaleString("en")} ${matches === 1 ? "match" : "matches"}` : "";
}

/** What is beyond the limit is kept off the screen, and still prints. */
function show(group, wanted) {
  let matches = 0;
  for (const item of group.items) {
    item.node.hidden = !wanted(item);
    if (!item.node.hidden) item.node.classList.toggle("beyond", ++matches > group.limit);
  }
  group.section.hidden = matches === 0;
  group.more.hidden = matches <= group.limit;
  group.more.textContent = `Show all ${matches.toLocaleString("en")}`;
  return matches;
}

one(".filter").hidden = false;
one(".filter").addEventListener("input", filter);
filter();
