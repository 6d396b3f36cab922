// Ranks the places that search.py listed: the glossary's terms, then phrases, then scattered words.
"use strict";

{
  const MOST = 40;
  const GREEK = { α: "alpha", β: "beta", κ: "kappa", μ: "mu", ρ: "rho", σ: "sigma", φ: "phi" };
  const WORD = /[\p{L}\p{N}]+/gu;
  const stemmer = new Stemmer(); // Sphinx's, from language_data.js
  const loading = unpack("data/search.js").catch(() => null);
  const remembered = (work, known = new Map()) => (x) => known.get(x) ?? known.set(x, work(x)).get(x);

  const spelling = (word) => GREEK[word] ?? word;
  const words = remembered((text) =>
    (text.normalize("NFKC").toLowerCase().replace(/['’]s\b/g, "").match(WORD) ?? []).map(spelling));
  const stem = remembered((word) => stemmer.stemWord(word));
  // The start of a word will do, if it is long enough to mean something.
  const fits = (typed, word) =>
    stem(typed) === stem(word) || (typed.length > 3 && word.startsWith(typed));
  const phraseAt = (query, text) =>
    text.findIndex((_, at) => query.every((typed, i) => fits(typed, text[at + i] ?? "")));

  // Smaller is better, and -1 is no match.
  function rank(query, { term, stressed, text }) {
    const has = (part) => phraseAt(query, words(part)) >= 0;
    const names = term ? [term, ...term.split(",")].map(words) : [];
    const all = words(`${term} ${text}`);
    const needed = query.filter((typed) => !stopwords.has(typed));
    const scattered = (part) => needed.length && needed.every((x) => part.some((y) => fits(x, y)));
    return [
      () => names.some((name) => name.join() === query.join()),
      () => names.some((name) => name.length === query.length && phraseAt(query, name) === 0),
      () => term && has(term),
      () => term && (stressed.some(has) || scattered(words(term))),
      () => stressed.some(has),
      () => phraseAt(query, all) >= 0,
      () => scattered(all),
    ].findIndex((test) => test());
  }

  // The text from shortly before the match, with the matching words marked.
  function excerpt(query, text) {
    const found = [...text.matchAll(WORD)];
    const plain = found.map(([word]) => words(word)[0] ?? "");
    const marked = plain.map((word) => query.some((typed) => fits(typed, word)));
    const phrase = phraseAt(query, plain);
    const at = phrase >= 0 ? phrase : marked.indexOf(true);
    const [first, last] = [at > 20 ? at - 12 : 0, Math.max(at, 0) + 32];
    const line = document.createElement("p");
    let done = first ? found[first].index : 0;
    if (first) line.append("… ");
    found.slice(first, last).forEach(({ 0: word, index }, i) => {
      const shown = marked[first + i] ? element("mark", word) : word;
      line.append(text.slice(done, index), shown);
      done = index + word.length;
    });
    line.append(last < found.length ? " …" : text.slice(done));
    return line;
  }

  const element = (tag, textContent, more) =>
    Object.assign(document.createElement(tag), { textContent }, more);

  async function search(typed) {
    const status = document.querySelector("#found");
    const query = words(typed.replace(/\btype[ -]?([12])\b/i, (_, n) => `type ${"i".repeat(n)}`));
    const results = document.querySelector("#results");
    status.textContent = "Searching…";
    const places = await loading;
    results.replaceChildren();
    if (!query.length) return (status.textContent = "Type a word or a phrase, such as Type II error.");
    if (!places) return (status.textContent = "The search did not load. Reload the page.");
    const ranked = places.map((place) => ({ ...place, rank: rank(query, place) }));
    const order = (a, b) => a.rank - b.rank || words(a.term).length - words(b.term).length;
    const best = new Map(); // of each section, and every term
    for (const place of ranked.filter(({ rank }) => rank >= 0).sort(order)) {
      const title = place.term ? `Glossary › ${place.term}` : place.section;
      if (!best.has(title)) best.set(title, place);
    }
    for (const [title, { link, text }] of [...best].slice(0, MOST)) {
      const result = results.appendChild(document.createElement("li"));
      result.append(element("a", title, { href: link }));
      if (!title.endsWith(text)) result.append(excerpt(query, text));
    }
    const count = `${best.size} ${best.size === 1 ? "place" : "places"}`;
    status.textContent = best.size
      ? `Found in ${count}.${best.size > MOST ? ` These are the first ${MOST}.` : ""}`
      : `Nothing was found for “${typed}”. Try fewer words, or another spelling.`;
  }

  const typed = (new URLSearchParams(location.search).get("q") ?? "").slice(0, 200);
  for (const box of document.querySelectorAll("input[name=q]")) box.value = typed;
  search(typed);
  document.querySelector("form.search").addEventListener("submit", (event) => {
    event.preventDefault();
    const q = event.target.q.value;
    search(q);
    history.replaceState(null, "", `?${new URLSearchParams({ q })}`);
  });
}
