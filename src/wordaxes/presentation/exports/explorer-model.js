// The model that the page holds. How words are found and numbers rounded comes with it, as data.

async function unpack(id) {
  const text = atob(document.getElementById(`packed-${id}`).textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

async function unpackNumbers(id) {
  const bytes = new Uint8Array(await (await unpack(id)).arrayBuffer());
  const numbers = new Int32Array(bytes.length / 4);
  for (let byte = 0, at = 0; byte < 4; byte++) {
    for (let each = 0; each < numbers.length; each++) numbers[each] |= bytes[at++] << (8 * byte);
  }
  return numbers;
}

function strongest(numbers) {
  const places = [...numbers.keys()].filter((place) => numbers[place] > 0);
  return places.sort((a, b) => numbers[b] - numbers[a]);
}

// How many letters must be added, dropped, changed, or swapped with the next.
function slips(a, b) {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      const changed = rows[i - 1][j - 1] + (a[i - 1] !== b[j - 1]);
      row[j] = Math.min(changed, rows[i - 1][j] + 1, row[j - 1] + 1);
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
  }
  return rows[a.length][b.length];
}

async function loadModel() {
  const about = await (await unpack("about")).json();
  const [gaps, steps, givers] = await Promise.all(["gaps", "steps", "givers"].map(unpackNumbers));
  const { words, axes, members } = about;
  const starts = new Uint32Array(words.length + 1);
  const columns = new Uint32Array(gaps.length);
  const values = new Float64Array(gaps.length);
  const squares = new Float64Array(words.length);
  for (let cell = 0, place = 0; cell < gaps.length; cell++) {
    place += gaps[cell];
    const row = Math.floor(place / axes.length);
    columns[cell] = place - row * axes.length;
    values[cell] = (steps[cell] + 0.5) * about.step;
    squares[row] += values[cell] ** 2;
    starts[row + 1]++;
  }
  words.forEach((_, row) => (starts[row + 1] += starts[row]));
  const norms = squares.map((square) => Math.sqrt(square) || 1);

  const rows = new Map();
  for (const [spelling, row, ...tagged] of about.spellings) {
    if (row >= 0) rows.set(spelling, row);
    for (const each of tagged) rows.set(spelling + words[each].slice(-2), each);
  }
  const lemmas = new Map();
  words.forEach((word, row) => {
    rows.set(word, row);
    if (!lemmas.has(word.slice(0, -2))) lemmas.set(word.slice(0, -2), row);
  });
  const optional = new RegExp(about.optional, "g");
  function normalise(text) {
    const plain = [...text].map((letter) => about.old_letters[letter] ?? letter).join("");
    const lowered = plain.normalize("NFC").replace(/[Iİ]/g, (i) => about.capitals[i]).toLowerCase();
    const kept = lowered.normalize("NFC").trim().split(/\s+/).join("_");
    return rows.has(kept) ? kept : kept.replace(optional, "").normalize("NFC");
  }
  const others = new Map(about.others);
  const examples = new Map(about.examples.map(([row, axis, ...rest]) => [`${row} ${axis}`, rest]));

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

  function suggestions(typed) {
    if (lemmas.has(normalise(typed))) return [lemmas.get(normalise(typed))];
    const lemma = normalise(typed).replace(/(?<=.)-[nvjro]$/, "");
    if (about.outside.includes(lemma)) return [];
    const letters = [...lemma];
    const most = Math.floor((letters.length + 1) / 3);
    const near = [...lemmas]
      .filter(([other]) => Math.abs([...other].length - letters.length) <= most)
      .map(([other, row]) => [slips(letters, [...other]), row])
      .filter(([distance]) => distance <= most);
    return near.sort((a, b) => a[0] - b[0]).slice(0, about.suggestionsShown).map(([, row]) => row);
  }

  return {
    ...about,
    normalise,
    vector,
    suggestions,
    find: (typed) => rows.get(normalise(typed)),
    othersOf: (typed) => others.get(normalise(typed)) ?? [],
    example: (row, axis) => examples.get(`${row} ${axis}`),
    giver: (row, axis) => members[axis][givers[columns.indexOf(axis, starts[row])] - 1],
    onAxis: (axis) => products(axes.map((_, each) => Number(each === axis))),
    cosines: (row) => products(vector(row)).map((sum, other) => sum / (norms[row] * norms[other])),
    contributions(row, other) {
      const theirs = vector(other);
      return vector(row).map((value, axis) => (value * theirs[axis]) / (norms[row] * norms[other]));
    },
    figure: (number, kind) => number.toFixed(about.decimals[kind]),
  };
}
