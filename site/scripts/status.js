// Trust runs out by the reader's clock, so a page that nobody rebuilds cannot stay green.

function lapse() {
  for (const part of all("[data-expires]")) {
    if (Date.now() < Date.parse(part.dataset.expires)) continue;
    delete part.dataset.expires;
    part.dataset.tone = "unsure";
    for (const words of all("[data-then]", part)) words.textContent = words.dataset.then;
  }
}

lapse();
setInterval(lapse, 30_000);
