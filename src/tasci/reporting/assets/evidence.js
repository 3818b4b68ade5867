// The reviews behind a number. Their text only ever becomes text nodes.
"use strict";
const byId = (id) => document.getElementById(id);
const names = JSON.parse(byId("names-data").textContent);
const STANCES = [null, "neutral", "positive", "negative"];
const NEGATIVE = 3;
const PAGE = 50;
const dialog = byId("evidence");
let allReviews, opened;

function readReview([section, file, row, status, text, date, rating, group, fields, aspects, sentences]) {
  const stances = new Map();
  for (const [theme, stance] of aspects) stances.set(theme, Math.max(stance, stances.get(theme) ?? 0));
  return { section, file, row, status, text, date, rating, group, fields, aspects, sentences, stances };
}

const hasIntent = ([, , intent, theme], query) =>
  query.intents.includes(intent) && (query.sentenceTheme === undefined || query.sentenceTheme === theme);

function matches(review, query) {
  const stance = review.stances.get(query.theme);
  return review.section === query.section
    && review.status === (query.status ?? "read")
    && (query.theme === undefined || (query.stance ? stance === query.stance : stance !== undefined))
    && (query.notTheme === undefined || review.stances.get(query.notTheme) !== NEGATIVE)
    && (!query.complains || [...review.stances.values()].includes(NEGATIVE))
    && (!query.severe || review.aspects.some((aspect) => aspect[2] === query.severe))
    && (!query.intents || review.sentences.some((sentence) => hasIntent(sentence, query)))
    && (query.group === undefined || review.group === query.group)
    && (!query.first || (review.date !== null && query.first <= review.date && review.date <= query.last))
    && (!query.undated || review.date === null)
    && (!query.rated || review.rating !== null);
}

function openReviews(query, count, about) {
  allReviews ??= JSON.parse(byId("reviews-data").textContent).map(readReview);
  const reviews = allReviews.filter((review) => matches(review, query));
  reviews.sort((a, b) => (b.date ?? "").localeCompare(a.date ?? ""));
  opened = { query, count, reviews };
  const distinct = (of) => [...new Set(reviews.flatMap(of))].filter((value) => value !== null);
  const alphabetical = (a, b) => a[1].localeCompare(b[1]);
  offer("theme", distinct((review) => [...review.stances.keys()]).map((n) => [n, names.themes[n]]).sort(alphabetical));
  offer("stance", query.status ? [] : [3, 1, 2].map((stance) => [stance, STANCES[stance]]));
  offer("rating", distinct((review) => review.rating).sort((a, b) => a - b).map((rating) => [rating, rating]));
  offer("group", distinct((review) => review.group).map((group) => [group, group]).sort(alphabetical));
  byId("search").value = "";
  byId("evidence-title").textContent = about;
  applyFilters();
  dialog.showModal();
  dialog.scrollTop = 0;
}

function offer(id, choices) {
  byId(id).replaceChildren(new Option("Any", ""));
  for (const [value, label] of choices) byId(id).append(new Option(label, value));
  byId(id).parentElement.hidden = choices.length < 2;
}

function applyFilters() {
  const [words, theme, stance, rating, group] = ["search", "theme", "stance", "rating", "group"].map((id) => byId(id).value);
  const subject = theme ? Number(theme) : opened.query.theme;
  const feelings = (review) => (subject === undefined ? [...review.stances.values()] : [review.stances.get(subject)]);
  const wanted = words.toLowerCase().split(/\s+/).filter(Boolean);
  opened.subject = subject;
  opened.left = opened.reviews.filter((review) =>
    (!theme || review.stances.has(subject))
    && (!stance || feelings(review).includes(Number(stance)))
    && (!rating || review.rating === Number(rating))
    && (!group || review.group === group)
    && wanted.every((word) => review.text.toLowerCase().includes(word)));
  const [left, held, count] = [opened.left.length, opened.reviews.length, opened.count].map((n) => n.toLocaleString("en"));
  const whole = names.sampled && held !== count ? `a sample of ${held} of the ${count}` : held;
  const told = `${left === held ? whole : `${left} of ${whole}`} ${names.noun}${count === "1" ? "" : "s"}`;
  byId("shown").textContent = told[0].toUpperCase() + told.slice(1);
  byId("reviews").replaceChildren();
  showMore();
}

function showMore() {
  const list = byId("reviews");
  list.append(...opened.left.slice(list.children.length, list.children.length + PAGE).map(listItem));
  byId("more").hidden = list.children.length >= opened.left.length;
}

function element(tag, className, ...content) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
}

function listItem(review) {
  const details = [
    review.rating !== null && `rated ${review.rating}`,
    review.date,
    review.group,
    ...Object.entries(review.fields ?? {}).map(([name, value]) => value && `${name}: ${value}`),
    `${names.files.length > 1 ? `${names.files[review.file]}, ` : ""}row ${review.row}`,
    themesOf(review),
  ];
  const text = element("p", "text", ...(review.text.trim() ? highlighted(review) : ["(no text)"]));
  return element("li", "", text, element("small", "", details.filter(Boolean).join(" · ")));
}

const themesOf = (review) => [...review.stances].map(([n, stance]) => `${names.themes[n]}: ${STANCES[stance]}`).join(", ");

// Offsets count code points, and a JavaScript string counts an emoji as two.
function highlighted(review) {
  const letters = Array.from(review.text);
  const { query, subject } = opened;
  const marks = [];
  for (const [theme, stance, severe, start, end, opinions] of review.aspects) {
    const asked = theme === subject || (query.severe && severe === query.severe);
    const kinds = [STANCES[stance], ...(asked ? ["asked"] : [])];
    if (start !== null) marks.push([start, end, "term", ...kinds]);
    for (const span of opinions) marks.push([...span, "opinion", ...kinds]);
  }
  for (const sentence of review.sentences) {
    if (query.intents && hasIntent(sentence, query)) marks.push([sentence[0], sentence[1], "asked"]);
  }
  const inText = marks.filter(([start]) => start < letters.length);
  const edges = [...new Set([0, letters.length, ...inText.flatMap((mark) => mark.slice(0, 2))])].sort((a, b) => a - b);
  return edges.slice(1).map((end, place) => {
    const start = edges[place];
    const piece = letters.slice(start, end).join("");
    const kinds = new Set(inText.filter((mark) => mark[0] <= start && end <= mark[1]).flatMap((mark) => mark.slice(2)));
    return kinds.size ? element("mark", [...kinds].join(" "), piece) : piece;
  });
}

function saveCsv() {
  // A leading apostrophe keeps a spreadsheet from running a review as a formula.
  const cell = (value) => `"${String(value ?? "").replace(/^(?='*(?:[\t\r]|\s*[-+=@＝＋－＠]))/, "'").replaceAll('"', '""')}"`;
  const fields = Object.keys(opened.left[0]?.fields ?? {});
  const grouped = (value) => (names.group === null ? [] : [value]);
  const rows = [
    ["file", "row", "text", "date", "rating", "themes", ...grouped(names.group), ...fields],
    ...opened.left.map((review) => [
      names.files[review.file], review.row, review.text, review.date, review.rating, themesOf(review),
      ...grouped(review.group), ...fields.map((name) => review.fields[name]),
    ]),
  ];
  const file = new Blob(["\ufeff", rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("")], { type: "text/csv" });
  const download = opened.reviews.length < opened.count ? "reviews-sample.csv" : "reviews.csv";
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
}

document.addEventListener("click", ({ target }) => {
  const { query, count, about } = target.closest?.("[data-query]")?.dataset ?? {};
  if (query) openReviews(JSON.parse(query), Number(count), about);
});
dialog.addEventListener("input", applyFilters);
dialog.addEventListener("click", ({ target, offsetX, offsetY }) => {
  const outside = offsetX < 0 || offsetY < 0 || offsetX > dialog.offsetWidth || offsetY > dialog.offsetHeight;
  if (target === dialog && outside) dialog.close();
});
byId("close").addEventListener("click", () => dialog.close());
byId("more").addEventListener("click", showMore);
byId("export").addEventListener("click", saveCsv);
byId("group").previousElementSibling.textContent = names.group;
