// Trust runs out by the reader's clock, so a page that nobody rebuilds cannot stay green.

const hasPassed = (time) => Date.now() >= Date.parse(time);

function lapse() {
  for (const later of all("template[data-from]").filter((each) => hasPassed(each.dataset.from))) {
    one(".verdict").dataset.tone = later.dataset.tone;
    one(".verdict").replaceChildren(later.content);
    later.remove();
  }
  for (const panel of all("[data-expires]").filter((each) => hasPassed(each.dataset.expires))) {
    delete panel.dataset.expires;
    panel.dataset.tone = "unsure";
    for (const words of all("[data-then]", panel)) words.textContent = words.dataset.then;
  }
}

/** Not every browser opens a folded list for a link that leads into it. */
function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  target?.closest("details")?.toggleAttribute("open", true);
  target?.scrollIntoView();
}

lapse();
setInterval(lapse, 30_000);
unfoldTarget();
