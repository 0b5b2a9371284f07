// Corrections are kept in the browser in the form in which they are saved.

function setUpCorrections(page, root, turns) {
  const storageKey = `ofl-corrections ${JSON.stringify(page.file)}`;
  const sentences = new Map(turns.flatMap((turn) => turn.moves.map(({ sentence }) => [sentence.key, sentence])));
  const pending = root.querySelector(".pending");
  const nextStep = root.querySelector(".next-step");

  function toRecord({ moves: [{ turn, start, end }], corrected }) {
    const tags = corrected.tags.map((number) => page.tags[number]);
    const given = page.dimensions.map(({ name }) => [name, tags.filter((tag) => tag.dimension === name).map((tag) => tag.name)]);
    const addressee = page.speakers[corrected.to]?.label ?? null;
    return { turn: turn.index, start, end, tags: Object.fromEntries(given), addressee };
  }

  function toLabel(record) {
    const tags = page.tags.flatMap((tag, number) => (record.tags[tag.dimension]?.includes(tag.name) ? [number] : []));
    const to = page.speakers.findIndex((speaker) => speaker.label === record.addressee);
    return { tags, to: to < 0 ? null : to };
  }

  const keyOf = (record) => `${record.turn} ${record.start} ${record.end}`;
  const same = (a, b) => a.to === b.to && String([...a.tags].sort()) === String([...b.tags].sort());
  const unapplied = () => [...sentences.values()].filter((sentence) => sentence.corrected);
  // `page.records` serves where the browser allows no storage. Storage comes first, as another tab may have added to it.
  const records = () => recall(storageKey) ?? page.records ?? [];

  function refresh() {
    const labels = new Map(records().map((record) => [keyOf(record), toLabel(record)]));
    for (const sentence of sentences.values()) {
      const label = labels.get(sentence.key);
      const before = sentence.corrected;
      sentence.corrected = label && !(sentence.human && same(label, sentence.given)) ? label : null;
      if (before || sentence.corrected) sentence.moves.forEach((move) => drawTags(page, move));
    }
    pending.hidden = !unapplied().length;
    pending.firstChild.textContent = `${counted(unapplied().length, "correction")}, not yet in the figures`;
  }

  function tell(...parts) {
    nextStep.replaceChildren(...parts);
    nextStep.hidden = !parts.length;
  }

  /** A null label takes the correction back. */
  function correct(sentence, label) {
    page.records = records().filter((record) => keyOf(record) !== sentence.key);
    if (label) page.records.push(toRecord({ ...sentence, corrected: label }));
    if (remember(storageKey, page.records)) tell();
    else tell("This browser will not keep your corrections. Save them before you leave the page.");
    refresh();
  }

  pending.querySelector(".save").addEventListener("click", () => {
    refresh();
    const name = `corrections-${page.file.source_hash.slice(0, 10)}.json`;
    download(name, { format_version: 1, ...page.file, corrections: unapplied().map(toRecord) });
    const command = element("code", {}, `ofl correct ${name} benchmarks`);
    tell("Saved to your downloads. To update the figures, run ", command, ", or send the file to whoever made this report.");
  });
  refresh();
  return correct;
}
