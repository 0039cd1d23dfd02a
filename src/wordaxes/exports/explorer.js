// The corpus's words enter the page as text nodes alone, never as markup.

const SHOWN = 15;
const MEMBERS_SHOWN = 60;
const CLASSES = { n: "noun", v: "verb", j: "adjective", r: "adverb", o: "other word" };
const byId = (id) => document.getElementById(id);

// The model

async function unpack(id) {
  const text = atob(byId(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

const about = await (await unpack("about")).json();
const { words, frequencies, forms, axes, labels, members, memberships, scales } = about;
const packed = new Uint8Array(await (await unpack("cells")).arrayBuffer());
const topMembers = new Uint16Array(await (await unpack("top-members")).arrayBuffer());
const size = packed.length / 5;
const starts = new Uint32Array(words.length + 1);
const columns = new Uint32Array(size);
const values = new Float32Array(size);
const squares = new Float64Array(words.length);
for (let cell = 0, place = 0; cell < size; cell++) {
  for (let byte = 0; byte < 4; byte++) place += packed[byte * size + cell] * (1 << (8 * byte));
  const row = Math.floor(place / axes.length);
  columns[cell] = place - row * axes.length;
  values[cell] = packed[4 * size + cell] * scales[columns[cell]];
  squares[row] += values[cell] ** 2;
  starts[row + 1]++;
}
words.forEach((_, row) => (starts[row + 1] += starts[row]));
const norms = squares.map((square) => Math.sqrt(square) || 1);

// A later entry wins: a tagged word over a lemma over a form, and the common over the rare.
const entries = words.map((word, row) => [word, row]);
const lemmas = entries.map(([word, row]) => [word.slice(0, -2), row]).reverse();
const rowOf = new Map([...forms, ...lemmas, ...entries]);
const membership = (word, axis) => memberships[axis]?.[members[axis].indexOf(word)] ?? 0;
const axesOf = (word) => strongest(axes.map((name, axis) => (name === word ? 0 : membership(word, axis))));
const normalise = (text) => text.toLowerCase().normalize("NFC").trim().split(/\s+/).join("_");

function vector(row) {
  const dense = new Float64Array(axes.length);
  for (let cell = starts[row]; cell < starts[row + 1]; cell++) dense[columns[cell]] = values[cell];
  return dense;
}

// The inner product of every word with a vector.
function products(dense) {
  return Float64Array.from(words, (_, row) => {
    let sum = 0;
    for (let cell = starts[row]; cell < starts[row + 1]; cell++) {
      sum += values[cell] * dense[columns[cell]];
    }
    return sum;
  });
}

function contributions(row, other) {
  const theirs = vector(other);
  return vector(row).map((value, axis) => (value * theirs[axis]) / (norms[row] * norms[other]));
}

function strongest(numbers) {
  const places = [...numbers.keys()].filter((place) => numbers[place] > 0);
  return places.sort((a, b) => numbers[b] - numbers[a]);
}

// Words that share most of their pairs of letters with a misspelt one.
function suggestions(typed) {
  const pairs = (text) => new Set([...text, "$"].map((each, at, all) => (all[at - 1] ?? "^") + each));
  const ours = pairs(typed);
  const overlaps = words.map((word) => {
    const theirs = pairs(word.slice(0, -2));
    return (2 * [...theirs].filter((pair) => ours.has(pair)).length) / (ours.size + theirs.size);
  });
  return strongest(overlaps).filter((row) => overlaps[row] > 0.45).slice(0, 6);
}

// The page

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const link = (text, query) => element("a", { href: `#${new URLSearchParams(query)}` }, text);
const wordLink = (row) => link(words[row], { word: words[row] });
const axisLink = (axis) => link(labels[axis], { axis: axes[axis] });
const heading = (text) => element("h2", { tabIndex: -1 }, text);
const note = (...parts) => element("p", { className: "quiet" }, ...parts);
const links = (...parts) => element("p", { className: "links" }, ...parts);

function bars(title, numbers, label, decimals, detail) {
  const order = strongest(numbers);
  const list = element("ol", { className: "bars" });
  const more = element("button", {}, "More");
  const item = (place) => {
    const bar = element("div", { className: "bar" });
    bar.style.width = `${(100 * numbers[place]) / numbers[order[0]]}%`;
    const number = element("span", { className: "number" }, numbers[place].toFixed(decimals));
    const row = element("li", {}, label(place), bar, number);
    if (detail) row.append(element("span", { className: "detail quiet links" }, ...detail(place)));
    return row;
  };
  more.onclick = () => {
    list.append(...order.slice(list.children.length, list.children.length + SHOWN).map(item));
    more.hidden = list.children.length === order.length;
  };
  more.onclick();
  return element("section", {}, element("h3", {}, title), order.length ? list : note("None."), more);
}

const sideBySide = (...parts) => element("div", { className: "grid columns" }, ...parts);

function wordView(row) {
  const word = words[row];
  const cosines = products(vector(row)).map((sum, other) => sum / (norms[row] * norms[other]));
  cosines[row] = 0;
  const shared = (other) => [
    ...strongest(contributions(row, other)).slice(0, 3).map(axisLink),
    link("why?", { word, other: words[other] }),
  ];
  const through = (axis) => {
    const member = members[axis][topMembers[columns.indexOf(axis, starts[row])] - 1];
    return member ? ["most through ", link(member, { word: member })] : [];
  };
  const alike = Object.keys(CLASSES).map((letter) => word.slice(0, -1) + letter);
  const also = alike.filter((each) => each !== word && words[rowOf.get(each)] === each);
  const further = also.map((each) => wordLink(rowOf.get(each)));
  if (axes.includes(word)) further.push(link("as an axis", { axis: word }));
  const among = axesOf(word).slice(0, 3).map(axisLink);
  const facts = `${CLASSES[word.at(-1)]}, seen ${frequencies[row].toLocaleString("en")} times`;
  return [
    heading(word),
    element("p", { className: "quiet links" }, facts, further.length ? ". Also: " : "", ...further),
    among.length ? element("p", { className: "quiet links" }, "A member of ", ...among) : "",
    sideBySide(
      bars("Strongest axes", vector(row), axisLink, 1, members.length && through),
      bars("Neighbours, and the axes they share", cosines, wordLink, 2, shared),
    ),
  ];
}

function pairView(row, other) {
  const parts = contributions(row, other);
  const [ours, theirs] = [vector(row), vector(other)];
  const excess = (a, b) => a.map((value, axis) => value - b[axis]);
  const cosine = parts.reduce((sum, part) => sum + part, 0);
  return [
    heading(`${words[row]} and ${words[other]}`),
    note(`Their similarity is ${cosine.toFixed(2)}, the sum of what each shared axis adds.`),
    links(wordLink(row), wordLink(other)),
    sideBySide(
      bars("Shared axes", parts, axisLink, 3),
      bars(`More in ${words[row]}`, excess(ours, theirs), axisLink, 1),
      bars(`More in ${words[other]}`, excess(theirs, ours), axisLink, 1),
    ),
  ];
}

function axisView(axis) {
  const strengths = products(axes.map((_, each) => Number(each === axis)));
  const seen = (row) => [`seen ${frequencies[row].toLocaleString("en")} times`];
  const sections = [bars("Strongest words", strengths, wordLink, 1, seen)];
  if (members.length) {
    const title = element("h3", {}, `It pools ${members[axis].length.toLocaleString("en")} words`);
    const graded = (word, weight) => (weight === 1 ? word : `${word} × ${weight.toPrecision(2)}`);
    const member = (word, at) => link(graded(word, memberships[axis][at]), { word });
    const listed = links(...members[axis].slice(0, MEMBERS_SHOWN).map(member));
    const all = element("button", { hidden: members[axis].length <= MEMBERS_SHOWN }, "All");
    all.onclick = () => {
      listed.replaceChildren(...members[axis].map(member));
      all.hidden = true;
    };
    sections.push(element("section", {}, title, listed, all));
  }
  return [
    heading(`The axis ${labels[axis]}`),
    rowOf.has(axes[axis]) ? links(link("as a word", { word: axes[axis] })) : "",
    element("div", { className: "grid" }, ...sections),
  ];
}

function unknownView(typed) {
  const near = suggestions(normalise(typed).replace(/-[nvjro]$/, "")).map(wordLink);
  return [heading(`No word “${typed}”`), near.length ? links("Did you mean ", ...near) : ""];
}

function startView() {
  const nouns = [...words.keys()].filter((row) => words[row].endsWith("-n"));
  const examples = nouns.filter((_, rank) => nouns.length < 500 || rank % 50 === 49).slice(0, 12);
  return [links("Type a word, or try ", ...examples.map(wordLink))];
}

function view(query) {
  if (axes.includes(query.get("axis"))) return axisView(axes.indexOf(query.get("axis")));
  const typed = [query.get("word"), query.get("other")].filter((each) => each?.trim());
  const rows = typed.map((each) => rowOf.get(normalise(each)));
  if (rows.includes(undefined)) return unknownView(typed[rows.indexOf(undefined)]);
  return [startView, wordView, pairView][rows.length](...rows);
}

function show() {
  const query = new URLSearchParams(location.hash.slice(1));
  for (const name of ["word", "other"]) byId(name).value = query.get(name) ?? "";
  document.querySelector("main").replaceChildren(...view(query));
  document.querySelector("h2")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

const form = document.querySelector("form");
form.onsubmit = (event) => {
  event.preventDefault();
  location.hash = new URLSearchParams({ word: byId("word").value, other: byId("other").value });
};
form.oninput = (event) => {
  const start = normalise(event.target.value);
  const matches = start ? words.filter((word) => word.startsWith(start)).slice(0, 8) : [];
  byId("matches").replaceChildren(...matches.map((value) => element("option", { value })));
};
addEventListener("hashchange", show);
show();
