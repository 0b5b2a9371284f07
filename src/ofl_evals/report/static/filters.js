// Search, filters, and the way from a figure to its turns.

const MOST_HIGHLIGHTS = 500;

function setUpFilters(page, root, turns) {
  const section = root.querySelector(".transcript");
  const form = section.querySelector(".filters");
  const [status, clear, back] = [".showing [role=status]", ".clear", ".back"].map((s) => section.querySelector(s));
  let figure = null;
  let origin = null;

  function apply() {
    const { search, speaker, tag, doubtful } = form.elements;
    const words = search.value.trim().toLowerCase();
    const byMove = tag.value !== "" || doubtful.checked;
    const fits = ({ sentence }) =>
      (tag.value === "" || labelOf(sentence).tags.includes(Number(tag.value))) && (!doubtful.checked || inDoubt(sentence));
    const spoke = (turn) =>
      speaker.value === "facilitators" ? turn.node.classList.contains("facilitator") : ["", turn.speaker].includes(speaker.value);
    const shown = turns.filter(
      (turn) =>
        (!figure || figure.turns.has(turn.index)) && spoke(turn) && turn.text.includes(words) && (!byMove || turn.moves.some(fits)),
    );
    const kept = new Set(shown);
    const perStretch = new Map(turns.map((turn) => [turn.node.parentNode, 0]));
    turns.forEach((turn) => (turn.node.hidden = !kept.has(turn)));
    for (const turn of shown) {
      turn.moves.forEach((move) => move.node.classList.toggle("aside", byMove && !fits(move)));
      perStretch.set(turn.node.parentNode, perStretch.get(turn.node.parentNode) + 1);
    }
    perStretch.forEach((count, stretch) => (stretch.hidden = !count));
    highlight(shown, words);
    clear.hidden = !(figure || words || byMove || speaker.value);
    const all = counted(turns.length, "turn");
    status.textContent = clear.hidden ? all : `${figure ? `${figure.label}: ` : ""}${shown.length} of ${all}`;
    if (!shown.length && tag.value !== "") status.append(". A signature also counts near misses, so its share can be above zero.");
  }

  function reset() {
    form.reset();
    figure = null;
  }

  function showTurn(index) {
    if (!clear.hidden) {
      reset();
      apply();
    }
    section.querySelector(".found")?.classList.remove("found");
    const { node } = turns[index];
    node.classList.add("found");
    node.tabIndex = -1;
    node.focus({ preventScroll: true });
    node.scrollIntoView();
  }

  function showFigure({ tag, role, label, turns: listed }) {
    reset();
    if (tag) {
      form.elements.tag.value = tag;
      form.elements.speaker.value = role === "facilitators" ? role : "";
    } else {
      figure = { label, turns: new Set(numbers(listed)) };
    }
    apply();
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  }

  /** The turn of a timeline's lane that lies nearest to a click. */
  function turnAt(event, link) {
    const box = link.querySelector("svg").getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * 1000;
    const away = (index) => Math.max(page.spans[index][0] - x, x - page.spans[index][1]);
    return numbers(link.dataset.turns).reduce((best, index) => (away(index) < away(best) ? index : best));
  }

  root.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-turn], a[data-turns], a[data-tag]");
    if (!link) return;
    event.preventDefault();
    if (!section.contains(link)) [origin, back.hidden] = [link, false];
    if (link.dataset.turn) showTurn(Number(link.dataset.turn));
    else if (event.target.closest("svg")) showTurn(turnAt(event, link));
    else showFigure(link.dataset);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    apply();
    if (section.getBoundingClientRect().top < 0) section.scrollIntoView();
  });
  clear.addEventListener("click", () => {
    reset();
    apply();
    section.focus({ preventScroll: true });
  });
  back.addEventListener("click", () => {
    back.hidden = true;
    origin.scrollIntoView({ block: "center" });
    origin.focus({ preventScroll: true });
  });
  reset();
  status.textContent = counted(turns.length, "turn");
}

function highlight(turns, words) {
  const ranges = [];
  for (const move of words ? turns.slice(0, MOST_HIGHLIGHTS).flatMap((turn) => turn.moves) : []) {
    const start = move.text.toLowerCase().indexOf(words);
    const text = move.node.firstChild.firstChild;
    if (start < 0) continue;
    ranges.push(new StaticRange({ startContainer: text, startOffset: start, endContainer: text, endOffset: start + words.length }));
  }
  CSS.highlights?.set("search", new Highlight(...ranges));
}
