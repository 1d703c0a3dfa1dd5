// The dialog that finds a label by its name or code.
import { $, ask, call, latest, make } from "./common.js";

const ticket = latest();
let matches = [], chosen = 0, near = "", searching = Promise.resolve();

export async function findLabel({ title, query = "", phrase = null, nearLabel = "" }) {
  $("finder-title").textContent = title;
  $("query").value = query;
  $("phrase").hidden = phrase === null;
  $("phrase").value = phrase ?? "";
  near = nearLabel;
  draw([]);
  searching = search();
  const answer = ask($("finder"));
  $("query").select();
  return { label: await answer, phrase: $("phrase").value };
}

async function search() {
  const isNewest = ticket();
  const found = await call("labels", { query: $("query").value, near });
  if (isNewest()) draw(found);
}

function draw(found, at = 0) {
  [matches, chosen] = [found, at];
  $("matches").replaceChildren(...found.map((one, place) =>
    make("li", { role: "option", ariaSelected: place === at, onclick: () => $("finder").close(one.label) }, make("b", {}, one.label), ` ${one.title}`)));
  $("matches").children[at]?.scrollIntoView({ block: "nearest" });
}

$("query").oninput = () => { searching = search(); };
$("finder").onkeydown = async (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing || !(step || event.key === "Enter" || event.key === "Escape")) return;
  event.preventDefault();
  if (event.key === "Escape") return $("finder").close("");
  await searching;  // so that Enter takes a match for what was typed last
  if (step) draw(matches, Math.max(0, Math.min(chosen + step, matches.length - 1)));
  else if (matches.length) $("finder").close(matches[chosen].label);
};
