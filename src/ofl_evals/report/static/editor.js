// The dialog in which one move's tags are chosen.

function setUpEditor(page, root, turns, correct) {
  const dialog = root.querySelector(".editor");
  const form = dialog.querySelector("form");
  const [choices, meaning, fault, undo] = [".choices", ".meaning", ".fault", ".undo"].map((s) => dialog.querySelector(s));
  const moves = new Map(turns.flatMap((turn) => turn.moves.map((move) => [move.node, move])));
  const routed = page.dimensions.some((dimension) => dimension.routed);
  const addressed = routed || page.tags.some((tag) => tag.addresses_one || tag.route);
  const tagOf = (input) => page.tags[input.value];
  const ticked = () => [...form.querySelectorAll("input:checked")];
  let current;

  /** The `who` tag that follows from who speaks and who is addressed. */
  function routeTo(to) {
    const role = page.speakers[current.turn.speaker]?.role;
    const reached = to === null ? ["group"] : [page.speakers[to].role, "individual"];
    return page.tags.findIndex(({ route }) => route && route.speaker === role && reached.includes(route.to));
  }

  function tagChoices(dimension, label) {
    const type = dimension.perMove === "one" ? "radio" : "checkbox";
    const options = page.tags.flatMap((tag, value) => {
      if (tag.dimension !== dimension.name) return [];
      const input = element("input", { type, value, name: `in ${dimension.name}`, checked: label.tags.includes(value) });
      return [element("label", {}, input, tag.label)];
    });
    return element("fieldset", {}, element("legend", {}, dimension.title || dimension.name), ...options);
  }

  function addresseeChoice(label) {
    const people = page.speakers.map((speaker, value) => element("option", { value }, speaker.label));
    const others = people.filter((option) => option.value !== current.turn.speaker);
    const select = element("select", { name: "to" }, element("option", { value: "" }, "the group"), ...others);
    const routeOf = (option) => routeTo(option.value ? Number(option.value) : null);
    [...select.options].filter((option) => routed && routeOf(option) < 0).forEach((option) => option.remove());
    // A tagger may give the route without saying who was addressed.
    const fitting = [...select.options].filter((option) => !routed || label.tags.includes(routeOf(option)));
    select.value = (fitting.find((option) => option.value === String(label.to)) ?? fitting[0] ?? select.options[0]).value;
    return element("label", { className: "addressee" }, "Said to ", select);
  }

  function open(move) {
    current = move;
    const label = labelOf(move.sentence);
    dialog.querySelector("blockquote").textContent = `“${move.sentence.moves.map((part) => part.text).join(" ")}”`;
    choices.replaceChildren(
      ...page.dimensions.filter((dimension) => !dimension.routed).map((dimension) => tagChoices(dimension, label)),
      ...(addressed ? [addresseeChoice(label)] : []),
    );
    fault.textContent = meaning.textContent = "";
    undo.hidden = !move.sentence.corrected;
    dialog.showModal();
    ticked()[0]?.focus();
  }

  function exclude(a, b) {
    if (a.dimension === "who" || b.dimension === "who") return false;
    const rivals = a.dimension === b.dimension && (a.fallback || b.fallback || (a.one_of && a.one_of === b.one_of));
    return a.stands_alone || b.stands_alone || rivals;
  }

  function faultIn(tags) {
    const alone = tags.some((tag) => tag.stands_alone);
    const lacking = page.dimensions.find(
      ({ name, perMove }) => perMove !== "any" && (!alone || name === "who") && !tags.some((tag) => tag.dimension === name),
    );
    if (lacking) return `Choose a tag under “${lacking.title || lacking.name}”.`;
    const needy = tags.find((tag) => tag.needs && !tags.some((other) => other.one_of === tag.needs));
    const wanted = needy && page.tags.filter((tag) => tag.one_of === needy.needs).map((tag) => `“${tag.label}”`);
    return wanted?.length ? `“${needy.label}” goes with ${wanted.join(" or ")}. Choose one too.` : "";
  }

  function finish(label) {
    correct(current.sentence, label);
    dialog.close();
  }

  function explain({ target }) {
    const input = target.closest("fieldset label")?.control;
    if (input) meaning.replaceChildren(element("b", {}, `${tagOf(input).label}: `), tagOf(input).definition);
  }

  form.addEventListener("focusin", explain);
  form.addEventListener("pointermove", explain);
  form.addEventListener("change", ({ target }) => {
    fault.textContent = "";
    for (const other of target.checked ? ticked() : []) {
      if (other !== target && exclude(tagOf(other), tagOf(target))) other.checked = false;
    }
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const to = form.elements.to?.value ? Number(form.elements.to.value) : null;
    const tags = [...ticked().map((input) => Number(input.value)), ...(routed ? [routeTo(to)] : [])].filter((n) => n >= 0);
    fault.textContent = faultIn(tags.map((number) => page.tags[number]));
    if (!fault.textContent) finish({ tags, to });
  });
  undo.addEventListener("click", () => finish(null));
  dialog.querySelector(".cancel").addEventListener("click", () => dialog.close());

  const list = root.querySelector(".turns");
  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !event.target.matches(".tags")) return;
    const shown = [...moves.values()].filter(({ node, turn }) => !turn.node.hidden);
    const onward = step > 0 ? shown : shown.reverse();
    const next = onward.slice(onward.indexOf(moves.get(event.target.parentNode)) + 1).find(({ node }) => !node.matches(".aside"));
    if (!next) return;
    event.preventDefault();
    drawTags(page, next);
    next.node.querySelector(".tags").focus();
  });
  list.addEventListener("click", ({ target }) => target.closest(".tags") && open(moves.get(target.closest(".move"))));
}
