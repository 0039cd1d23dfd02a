// Show the lines of a coding one at a time, and code them by keyboard. Without this, all are shown.

function readByKeyboard(reading) {
  const lines = [...reading.querySelectorAll("form.lines")];
  const [state, fault] = ["state", "fault"].map((part) => document.getElementById(`reading-${part}`));
  let [at, isSaving] = [0, false];

  function show(place) {
    if (place === lines.length) return location.reload();
    at = Math.max(place, 0);
    lines.forEach((line, number) => (line.hidden = number !== at));
    state.textContent = `Line ${at + 1} of ${Number(reading.dataset.waiting).toLocaleString("en")}.`;
    lines[at].focus({ preventScroll: true });
  }

  async function save(event) {
    event.preventDefault();
    if (isSaving) return;
    isSaving = true;
    const [body, button] = [new FormData(event.target, event.submitter), event.submitter];
    try {
      const answer = await fetch("/coding/code", { method: "POST", body, headers: { "Wordaxes-Coding": "1" } });
      if (!answer.ok) throw new RangeError(answer.status === 400 ? await answer.text() : "");
      // A new code needs a key of its own.
      if (!button) return location.reload();
      for (const other of lines[at].querySelectorAll("[name=code]")) other.ariaPressed = String(other === button);
      fault.hidden = true;
      if (at + 1 < lines.length) isSaving = false;
      show(at + 1);
    } catch (error) {
      const lost = "wordaxes does not answer, so this line's code was not saved. All earlier ones were. Start it again, and open its address.";
      fault.textContent = (error instanceof RangeError && error.message) || lost;
      fault.hidden = isSaving = false;
    }
  }

  reading.addEventListener("submit", save);
  document.getElementById("back").addEventListener("click", () => isSaving || show(at - 1));
  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input, select, textarea");
    if (isTyping || isSaving || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^[1-9]$/.test(event.key)) lines[at].querySelectorAll("[name=code]")[event.key - 1]?.click();
    else if (event.key === "ArrowLeft") show(at - 1);
    else if (event.key.toLowerCase() === "n") lines[at].querySelector("[name=new]").focus();
    else return;
    event.preventDefault();
  });
  document.getElementById("keys").hidden = false;
  show(0);
}

if (document.getElementById("reading")) readByKeyboard(document.getElementById("reading"));
