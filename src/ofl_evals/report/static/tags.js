// The moves of a transcript, and the tags beside them. `page` is one conversation's part of `data`.

function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

const numbers = (text) => (text ? text.split(" ").map(Number) : []);
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** A label is `{tags, to}`: numbers of tags, and the number of the speaker addressed or null. */
function readTurns(root) {
  let sentence;
  return [...root.querySelectorAll(".turn")].map((node, index) => {
    const turn = { node, index, speaker: node.dataset.speaker, text: "", moves: [] };
    for (const line of node.querySelectorAll(".move")) {
      const { span, tags, to } = line.dataset;
      const [start, end] = numbers(span);
      const move = { node: line, turn, start, end, text: line.textContent };
      // A sentence that runs over several turns is corrected as one.
      if (!sentence || !line.classList.contains("continues")) {
        const given = { tags: numbers(tags), to: to ? Number(to) : null };
        sentence = { key: `${index} ${span}`, moves: [], given, corrected: null };
        sentence.doubtful = line.classList.contains("doubtful");
        sentence.human = line.classList.contains("human");
      }
      move.sentence = sentence;
      sentence.moves.push(move);
      turn.moves.push(move);
    }
    turn.text = [...node.querySelectorAll("p")].map((part) => part.textContent).join(" ").toLowerCase();
    return turn;
  });
}

const labelOf = (sentence) => sentence.corrected ?? sentence.given;
const inDoubt = (sentence) => sentence.doubtful && !sentence.corrected;

function drawTags(page, move) {
  const { sentence } = move;
  const label = labelOf(sentence);
  const tags = label.tags.map((number) => page.tags[number]);
  const chip = (className, text) => element("span", { className }, text);
  const button = move.node.querySelector(".tags") ?? move.node.appendChild(element("button", { className: "tags" }));
  button.title = "Correct these tags";
  button.replaceChildren(
    ...tags.filter((tag) => tag.dimension === "how").map((tag) => chip("chip how", tag.label)),
    ...tags.filter((tag) => tag.dimension !== "how" && !tag.route).map((tag) => chip("chip", tag.label)),
    ...tags.filter((tag) => tag.route).map((tag) => chip("to", `→ ${page.speakers[label.to]?.label ?? tag.route.to}`)),
  );
  if (!tags.length) button.append(chip("to", "untagged"));
  if (inDoubt(sentence)) button.append(element("b", { className: "doubt", ariaLabel: "doubtful" }, "?"));
  if (sentence.corrected || sentence.human) button.append(chip("corrected", sentence.corrected ? "changed" : "corrected"));
}

/** Tags are drawn as their turns come near the screen, which keeps a long transcript quick to open. */
function drawLazily(page, root, turns) {
  const waiting = new Map(turns.map((turn) => [turn.node.parentNode, []]));
  turns.forEach((turn) => waiting.get(turn.node.parentNode).push(turn));
  const draw = (stretch) => {
    for (const turn of waiting.get(stretch) ?? []) turn.moves.forEach((move) => drawTags(page, move));
    waiting.delete(stretch);
  };
  const stretches = [...waiting.keys()];
  const watcher = new IntersectionObserver(
    (entries) => entries.forEach((entry) => entry.isIntersecting && draw(entry.target)),
    { rootMargin: "2000px" },
  );
  stretches.forEach((stretch) => watcher.observe(stretch));
  stretches.slice(0, 8).forEach(draw);
  root.addEventListener("draw-all", () => stretches.forEach(draw));
}
