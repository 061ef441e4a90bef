// Offsets are compared and never used to slice, since JavaScript counts characters otherwise than Python does.
function covers([start, end], mark) {
  return start <= Number(mark.dataset.start) && Number(mark.dataset.end) <= end;
}

function placesOf(value) {
  return JSON.parse(value.dataset.places);
}

function reveal(pane, element) {
  const top = element.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  if (top < 0 || top + element.offsetHeight > pane.clientHeight) pane.scrollTop += top - pane.clientHeight / 4;
}

// Light up a record's mentions, and return the first mark of `focus`, or else of the record.
function choose(record, focus) {
  const article = record.closest("article");
  const marks = [...article.querySelectorAll("mark")];
  article.querySelector(".record[aria-current]")?.removeAttribute("aria-current");
  record.setAttribute("aria-current", "true");
  for (const mark of marks) {
    mark.className = "";
    delete mark.dataset.role;
  }
  let focused;
  const roles = new Map();
  for (const value of record.querySelectorAll(".value")) {
    const role = value.closest("tr").firstElementChild.textContent;
    const verdict = [...value.classList].filter((name) => name !== "value");
    for (const place of placesOf(value)) {
      const covered = marks.filter((mark) => covers(place, mark));
      for (const mark of covered) mark.classList.add("chosen", ...verdict);
      const last = covered.at(-1);
      roles.set(last, (roles.get(last) ?? new Set()).add(role));
      if (value === focus) focused ??= covered[0];
    }
  }
  for (const [mark, names] of roles) mark.dataset.role = [...names].join(", ");
  return focused ?? article.querySelector("mark.chosen");
}

function showMentions(record, value) {
  const mark = choose(record, value);
  if (mark) reveal(mark.parentElement, mark);
}

// A mention can belong to several records: each click goes on to the next.
function showRecord(mark) {
  const records = [...mark.closest("article").querySelectorAll(".record")].filter((record) =>
    [...record.querySelectorAll(".value")].flatMap(placesOf).some((place) => covers(place, mark)),
  );
  const record = records[(records.findIndex((each) => each.hasAttribute("aria-current")) + 1) % records.length];
  choose(record);
  reveal(record.closest(".records"), record);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("mark")) showRecord(target);
  else if (target.closest(".record")) showMentions(target.closest(".record"), target.closest(".value"));
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches(".record") && (event.key === "Enter" || event.key === " ")) {
    event.preventDefault();
    showMentions(event.target);
  }
});
