// Every page works without this. It offers words and values as they are typed, and follows long work.

const matches = document.getElementById("matches");
addEventListener("input", async ({ target }) => {
  const list = target.list;
  if (!matches || !(list === matches || list?.dataset.field)) return;
  const asked = { start: target.value, field: list.dataset.field ?? "" };
  const offered = await (await fetch(`${matches.dataset.address}&${new URLSearchParams(asked)}`)).json();
  // A browser hides what does not hold the typed letters, accents and all, unless its label does.
  const option = (value) => Object.assign(new Option(), { value, label: value.toLowerCase().includes(asked.start.toLowerCase()) ? "" : asked.start });
  if (target.value === asked.start) list.replaceChildren(...offered.map(option));
});

// The server would refuse it too, but a browser then shows only a broken connection.
document.getElementById("upload")?.addEventListener("submit", (event) => {
  const { mostBytes, mostFiles, tooLarge } = event.target.dataset;
  const files = [...event.target.querySelectorAll("[type=file]")].flatMap((field) => [...field.files]);
  const bytes = files.reduce((sum, file) => sum + file.size + 400, 0);
  if (bytes <= mostBytes && files.length <= mostFiles) return;
  event.preventDefault();
  Object.assign(document.getElementById("too-large"), { hidden: false, textContent: tooLarge });
});

async function followAnswer(progress) {
  const task = document.getElementById("task");
  try {
    for (;;) {
      const asking = { headers: { "Wordaxes-Progress": "1" }, cache: "no-store" };
      const state = await (await fetch(location.href, asking)).json();
      if (state.ended) return location.reload();
      if (task.textContent !== state.task) task.textContent = state.task;
      if (state.done) progress.value = state.done;
    }
  } catch {
    task.textContent = "wordaxes does not answer. Start it again, and reload this page.";
  }
}

async function followRun(lost) {
  // A reload would cut off the answer to "Stop the run".
  let isLeaving = false;
  addEventListener("submit", () => (isLeaving = true));
  addEventListener("pageshow", () => (isLeaving = false));
  for (;;) {
    await new Promise((wake) => setTimeout(wake, 1000));
    try {
      const text = await (await fetch("/run", { cache: "no-store" })).text();
      const page = new DOMParser().parseFromString(text, "text/html");
      if (isLeaving) continue;
      if (!page.getElementById("stages")) return location.reload();
      for (const part of page.querySelectorAll("[data-follows]")) document.getElementById(part.id).replaceWith(part);
      lost.hidden = true;
    } catch {
      lost.hidden = false;
    }
  }
}

if (document.getElementById("answering")) followAnswer(document.getElementById("answering"));
if (document.getElementById("stages")) followRun(document.getElementById("lost"));
