// Building elements, and calling the server. Text is only ever set as text.
import { say } from "./wording.js";

export const $ = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child));
  return node;
}

export function complain(message) {
  $("problem").textContent = message;
  $("problem").hidden = !message;
}

export async function send(path, options = {}) {
  const token = sessionStorage.token ? { Authorization: `Bearer ${sessionStorage.token}` } : {};
  const response = await fetch(`/review/${path}`, { ...options, headers: { ...options.headers, ...token } })
    .catch(() => { throw new Error(say.offline); });
  if (response.status === 401) {
    sessionStorage.token = prompt(say.token) ?? "";
    if (sessionStorage.token) return send(path, options);
  }
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  throw Object.assign(new Error(answer.error), answer);
}

export async function call(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await send(path, body ? post : {})).json();
}

// Gives each request a ticket, so that a slow answer never replaces a newer one.
export function latest() {
  let newest = 0;
  return () => {
    const own = ++newest;
    return () => own === newest;
  };
}

export function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}
