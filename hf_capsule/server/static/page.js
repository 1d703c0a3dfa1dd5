// The review page. The server holds every decision, and the address says which note is open.
import { $, ask, call, complain, latest, make, send } from "./common.js";
import { findLabel } from "./finder.js";
import { drawNote, highlight, selectedSpan } from "./note.js";
import { say, speak } from "./wording.js";

const PAGE = 100;
const noteTicket = latest(), queueTicket = latest();
let sheets = [], sheet = null, queue = [], note = null, chosen = 0, poll = 0;
const history = [];  // the notes that this tab has decided on, for undo
let turn = Promise.resolve();

// Actions run one after another, so that quick keys land on the note that they were meant for.
const inTurn = (action) => (...given) => {
  turn = turn.then(() => { complain(""); return action(...given); }).catch((error) => complain(error.message));
};

// ---- Sheets and the queue

async function refresh(wanted = sheet?.id) {
  const state = await call("state"), before = sheet;
  sheets = state.sheets;
  sheet = sheets.find((one) => one.id === wanted) ?? sheets[0] ?? null;
  $("sheets").replaceChildren(...sheets.map((one) => new Option(one.name, one.id, false, one === sheet)));
  if (!sheet) $("sheets").append(new Option(say.noSheets));
  $("sheet").hidden = !sheet;
  const isReading = sheet && sheet.read < sheet.total;
  if (sheet) {
    Object.assign($("progress"), { max: sheet.total, value: isReading ? sheet.read : sheet.reviewed });
    $("counts").textContent = isReading ? say.reading(sheet.read, sheet.total) : say.reviewed(sheet.reviewed, sheet.total);
  }
  if (sheet?.id !== before?.id || (sheet?.read !== before?.read && queue.length <= PAGE)) await loadQueue();
  clearTimeout(poll);
  if (isReading) poll = setTimeout(whileReading, 500);
  return state;
}

const whileReading = inTurn(async () => {
  await refresh();
  if (!note && $("pasting").hidden && queue.length) await open(queue[0].id);
});

async function loadQueue(offset = 0) {
  const isNewest = queueTicket();
  const query = { search: $("search").value, least_certain: $("least-certain").checked, open_only: $("open-only").checked, offset };
  const page = sheet ? await call(`sheets/${sheet.id}/queue`, query) : [];
  if (!isNewest()) return;
  queue = offset ? [...queue, ...page] : page;
  $("more").hidden = page.length < PAGE;
  drawQueue();
}

// Under "not yet reviewed", the notes that were reviewed since have left the server's list.
const loadMore = () => loadQueue(queue.filter((one) => !($("open-only").checked && one.reviewed)).length);

function drawQueue() {
  $("queue").replaceChildren(...queue.map((one) => make("li", {},
    make("button", { className: one.reviewed ? "reviewed" : "", ariaCurrent: one.id === note?.id, tabIndex: -1, onclick: inTurn(() => open(one.id)) },
      make("b", {}, one.key), make("span", { className: "quiet" }, one.labels), make("span", {}, one.start)))));
  $("queue").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}

async function openSheet(id) {
  $("search").value = "";
  $("pasting").hidden = true;
  show(null);
  await refresh(id);
  await loadQueue();
  if (queue.length) await open((queue.find((one) => !one.reviewed) ?? queue[0]).id);
}

async function upload(file, headers = {}) {
  if (/\.txt$/i.test(file.name) && !headers.whole) {
    const answer = await ask($("lines"));
    return answer && upload(file, { whole: String(answer === "whole") });
  }
  try {
    const response = await send("sheets", { method: "POST", body: file, headers: { "file-name": encodeURIComponent(file.name), ...headers } });
    await openSheet((await response.json()).id);
  } catch (error) {
    if (!error.columns) throw error;
    $("text-column").replaceChildren(...error.columns.map((name) => new Option(name, name)));
    $("id-column").replaceChildren(...["", ...error.columns].map((name) => new Option(name, name)));
    const choice = (id) => [id, encodeURIComponent($(id).value)];
    if (await ask($("columns"))) await upload(file, { ...headers, ...Object.fromEntries(["text-column", "id-column"].map(choice)) });
  }
}

async function download(kind) {
  const file = await (await send(`sheets/${sheet.id}/download/${kind}`)).blob();
  const link = make("a", { href: URL.createObjectURL(file), download: `${sheet.name.replace(/\.\w+$/, "")}-reviewed.${kind}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// ---- One note

function show(shown, at = 0) {
  noteTicket();
  note = shown;
  location.replace(note?.id ? `#${sheet.id}/${note.id}` : "#");
  drawNote(note, actions);
  const row = queue.find((one) => one.id === note?.id);
  if (row) {
    row.reviewed = note.reviewed;
    row.labels = note.entries.filter((entry) => entry.state !== "rejected").map((entry) => entry.label).join(" ");
  }
  drawQueue();
  if (note) choose(at);
}

async function open(id) {
  const found = await call(`notes/${id}`);
  $("pasting").hidden = true;
  show(found, id === note?.id ? chosen : 0);
}

function choose(at) {
  chosen = Math.max(0, Math.min(at, note.entries.length - 1));
  highlight(chosen);
}

async function step(by) {
  const at = queue.findIndex((one) => one.id === note?.id) + by;
  if (at >= queue.length && !$("more").hidden) await loadMore();
  if (queue[at]) await open(queue[at].id);
}

async function decide(decision, next = chosen) {
  const decided = await call(`notes/${note.id}/decisions`, decision);
  history.push(note.id);
  const made = decided.entries.findIndex((entry) => entry.label === (decision.new_label ?? decision.label));
  show(decided, ["add", "swap"].includes(decision.kind) ? made : next);
  await refresh();
}

async function add(span = selectedSpan()) {
  const selected = span ? Array.from(note.text).slice(...span).join("") : "";
  const { label, phrase } = await findLabel({ title: say.add, query: selected.slice(0, 200), phrase: selected });
  if (!label) return;
  if (phrase !== selected.replace(/[\r\n]/g, "")) {
    const at = note.text.toLowerCase().indexOf(phrase.toLowerCase()), start = Array.from(note.text.slice(0, at)).length;
    if (at < 0) throw new Error(say.notInNote);
    span = phrase ? [start, start + Array.from(phrase).length] : null;
  }
  await decide({ kind: "add", label, span });
}

const onStored = (action) => inTurn((...given) => note?.id && action(...given));
const onEntry = (action) => onStored((at = chosen) => note.entries[at] && action(note.entries[at].label, at));
const actions = {
  choose,
  cycle: (places) => choose(places[(places.indexOf(chosen) + 1) % places.length]),
  accept: onEntry((label, at) => decide({ kind: "accept", label }, at + 1)),
  reject: onEntry((label, at) => decide({ kind: "reject", label }, at + 1)),
  swap: onEntry(async (label) => {
    const found = await findLabel({ title: say.swapFor(label), nearLabel: label });
    if (found.label) await decide({ kind: "swap", label, new_label: found.label });
  }),
  add: onStored(() => add()),
  mention: onStored((mention) => add([mention.start, mention.end])),
  finish: onStored(async () => { await decide({ kind: "finish" }); await step(1); }),
  undo: onStored(async () => {
    const id = history.pop() ?? note.id;
    show(await call(`notes/${id}/undo`, {}), id === note.id ? chosen : 0);
    await refresh();
  }),
};

// ---- Pasting

async function suggest() {
  const isNewest = noteTicket(), found = await call("try", { text: $("text").value });
  if (isNewest()) show(found);
}

function startPasting() {
  show(null);
  $("pasting").hidden = false;
  $("text").focus();
}

async function savePasted() {
  if (!$("text").value.trim()) return;
  const saved = await call("pasted", { text: $("text").value, name: `${say.pasted} ${new Date().toLocaleString()}` });
  $("text").value = "";
  document.activeElement.blur();
  await openSheet(saved.id);
}

// ---- Wiring

const move = (by) => inTurn(() => note && choose(chosen + by));
const keys = {
  ArrowDown: move(1), j: move(1), ArrowUp: move(-1), k: move(-1),
  ArrowRight: inTurn(() => step(1)), ArrowLeft: inTurn(() => step(-1)),
  a: actions.accept, r: actions.reject, s: actions.swap, n: actions.add, u: actions.undo, d: actions.finish,
  "/": () => $("search").focus(),
};
document.onkeydown = (event) => {
  const { target, key } = event;
  if (target.closest("dialog[open]") || event.isComposing) return;
  if (target === $("text") && key === "Enter" && (event.ctrlKey || event.metaKey)) return inTurn(suggest)();
  if (target === $("search") && ["Enter", "Escape"].includes(key)) {
    target.blur();
    return key === "Enter" && inTurn(async () => { await loadQueue(); if (queue.length) await open(queue[0].id); })();
  }
  const isTyping = target.matches("textarea, select, input:not([type=checkbox])");
  const action = keys[key] ?? keys[key.toLowerCase()];
  if (isTyping || !action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};

$("paste").onclick = inTurn(startPasting);
$("text").oninput = () => show(null);
$("suggest").onclick = inTurn(suggest);
$("save").onclick = inTurn(savePasted);
$("upload").onclick = () => $("file").click();
$("file").onchange = () => {
  const [file] = $("file").files;
  if (file) inTurn(() => upload(file).finally(() => { $("file").value = ""; }))();
};
$("sheets").onchange = inTurn(() => { $("sheets").blur(); return openSheet(Number($("sheets").value)); });
$("search").oninput = () => loadQueue().catch((error) => complain(error.message));
$("least-certain").onchange = $("open-only").onchange = inTurn(() => loadQueue());
$("more").onclick = inTurn(loadMore);
for (const kind of ["xlsx", "csv"]) $(kind).onclick = inTurn(() => download(kind));
for (const name of ["add", "undo", "finish"]) $(name).onclick = () => actions[name]();
$("add").onmousedown = (event) => event.preventDefault();  // which keeps the selection
$("delete").onclick = inTurn(async () => {
  if (!confirm(say.confirmDelete)) return;
  await send(`sheets/${sheet.id}`, { method: "DELETE" });
  history.length = 0;
  await refresh();
  startPasting();
});
// Another tab may have decided something meanwhile.
window.onfocus = inTurn(async () => {
  await refresh();
  if (note?.id) await open(note.id).catch(startPasting);
});

speak("en");
inTurn(async () => {
  const [sheetId, noteId] = location.hash.slice(1).split("/").map(Number);
  const state = await call("state");
  speak(state.language);
  $("model").textContent = state.model;
  $("edition").textContent = state.edition ? `ICD-10-CM ${state.edition}` : "";
  $("folder").textContent = state.folder;
  await refresh(sheetId);
  if (noteId && sheet?.id === sheetId) await open(noteId);
})();
