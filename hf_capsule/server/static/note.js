// Drawing a note beside its codes. The server's offsets count code points.
import { $, make } from "./common.js";
import { say } from "./wording.js";

export function drawNote(note, on) {
  $("note").hidden = !note;
  for (const id of ["words", "entries", "uncoded"]) $(id).replaceChildren();
  if (!note) return;
  $("key").replaceChildren(note.key ?? "", note.reviewed ? make("span", { className: "badge accepted" }, say.done) : "");
  $("actions").hidden = !note.id;
  $("words").append(words(note, on));
  $("entries").append(...note.entries.map((entry, at) => entryRow(note, entry, at, on)));
  if (note.skipped || !note.entries.length) $("entries").append(make("li", { className: "quiet" }, note.skipped ?? say.noLabel));
  for (const mention of note.mentions.filter((one) => one.reason)) {
    const row = make("button", { onclick: () => on.mention(mention) }, make("b", {}, mention.text), ` ${mention.code}: ${mention.reason}`);
    $("uncoded").append(make("li", {}, row));
  }
}

// The text in pieces, cut wherever a span begins or ends.
function words(note, on) {
  const letters = Array.from(note.text);
  const marks = [
    ...note.entries.flatMap((entry, at) => entry.spans.map(([start, end]) => ({ start, end, at, entry }))),
    ...note.mentions.map((mention) => ({ ...mention, mention })),
  ].sort((one, other) => one.start - other.start);
  const cuts = [...new Set([0, letters.length, ...marks.flatMap((mark) => [mark.start, mark.end])])].sort((a, b) => a - b);
  const pieces = document.createDocumentFragment();
  let open = [], next = 0;
  cuts.slice(0, -1).forEach((start, place) => {
    const end = cuts[place + 1], text = letters.slice(start, end).join("");
    while (next < marks.length && marks[next].start <= start) open.push(marks[next++]);
    open = open.filter((mark) => mark.end >= end);
    const coded = open.filter((mark) => mark.entry), mention = open.find((mark) => mark.mention)?.mention;
    if (!open.length) return pieces.append(text);
    const piece = make("mark", { title: mention?.reason ?? coded.map((mark) => mark.entry.label).join(", ") }, text);
    piece.className = coded.some((mark) => mark.entry.state !== "rejected") ? "coded" : `uncoded ${mention?.status ?? ""}`;
    piece.dataset.entries = coded.map((mark) => mark.at).join(" ");
    if (mention?.end === end && mention.status !== "present") piece.dataset.status = mention.status;
    piece.onclick = () => {
      if (!getSelection().isCollapsed) return;
      coded.length ? on.cycle(coded.map((mark) => mark.at)) : on.mention(mention);
    };
    pieces.append(piece);
  });
  return pieces;
}

function entryRow(note, entry, at, on) {
  const button = (kind) => make("button", { onclick: (event) => { event.stopPropagation(); on[kind](at); } }, say[kind]);
  const remark = [say[entry.section], entry.rule, entry.score?.toFixed(2)].filter((part) => part).join(" · ");
  return make("li", { className: `entry ${entry.state}`, tabIndex: 0, onclick: () => on.choose(at), onfocus: () => on.choose(at) },
    make("div", {}, make("b", {}, entry.label), " ", entry.title, say[entry.state] && make("span", { className: `badge ${entry.state}` }, say[entry.state])),
    ...entry.parts.map((part) => make("div", { className: "part" }, make("b", {}, part.label), ` ${part.text}`)),
    make("div", { className: "buttons" }, make("span", { className: "quiet" }, remark), ...(note.id ? ["accept", "reject", "swap"].map(button) : [])));
}

export function highlight(at) {
  [...$("entries").children].forEach((row, place) => row.classList.toggle("chosen", place === at));
  const marks = [...$("words").querySelectorAll("mark")];
  marks.forEach((mark) => mark.classList.toggle("chosen", mark.dataset.entries.split(" ").includes(String(at))));
  for (const list of ["entries", "words"]) $(list).querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
}

// The span of the note that the reader has selected, if any.
export function selectedSpan() {
  const selection = getSelection();
  if (selection.isCollapsed || !$("words").contains(selection.getRangeAt(0).commonAncestorContainer)) return null;
  const range = selection.getRangeAt(0), before = new Range();
  before.setStart($("words"), 0);
  before.setEnd(range.startContainer, range.startOffset);
  const start = Array.from(before.toString()).length;
  return [start, start + Array.from(range.toString()).length];
}
