// What the page says. A Chinese model gets the Chinese page.

const english = {
  tagline: "Suggestions for a person to review. Notes go to this server and nowhere else.",
  paste: "Paste a note", upload: "Upload a file", sheets: "Sheets", noSheets: "No sheets yet",
  xlsx: "Download .xlsx", csv: ".csv", delete: "Delete", more: "Show more",
  confirmDelete: "Delete this sheet and all its decisions?",
  search: "Search ids, text and codes", leastCertain: "Least certain first", openOnly: "Not yet reviewed",
  reading: (read, total) => `The model has read ${read} of ${total}`,
  reviewed: (done, total) => `${done} of ${total} reviewed`,
  pasteHere: "Paste a note here", suggest: "Suggest", save: "Save and review", pasted: "Pasted",
  notStored: "Nothing is stored unless you save it.",
  accept: "Accept", reject: "Reject", swap: "Swap", add: "Add a code", undo: "Undo", finish: "Done, next",
  accepted: "accepted", rejected: "rejected", suggested: "", done: "reviewed", noLabel: "No suggestion.",
  query: "Type a name or a code", phrase: "Its words in the note (optional)",
  notInNote: "Those words are not in the note.", swapFor: (label) => `Swap ${label} for`,
  whichColumns: "Which columns?", textColumn: "Text", idColumn: "Id", go: "Continue",
  whichLines: "What does this text file hold?", oneNote: "One note", notePerLine: "A note on each line",
  keys: "↑↓ code · A accept · R reject · S swap · N add · U undo · D done · ←→ note · / search",
  keptIn: "Decisions are kept in", token: "The server's token:", offline: "The server does not answer.",
  inclusion: "inclusion", exclusion: "exclusion",
};

const chinese = {
  tagline: "结果仅供人工复核。文本只发送到本服务器。",
  paste: "粘贴文本", upload: "上传文件", sheets: "表格", noSheets: "还没有表格",
  xlsx: "下载 .xlsx", csv: ".csv", delete: "删除", more: "显示更多",
  confirmDelete: "删除此表格及其全部复核记录？",
  search: "搜索编号、文本或类别", leastCertain: "最不确定的在前", openOnly: "只看未复核",
  reading: (read, total) => `模型已处理 ${read} / ${total}`,
  reviewed: (done, total) => `已复核 ${done} / ${total}`,
  pasteHere: "在此粘贴纳入标准和排除标准", suggest: "分类", save: "保存并复核", pasted: "粘贴",
  notStored: "不保存就不会存储。",
  accept: "接受", reject: "拒绝", swap: "更换", add: "添加类别", undo: "撤销", finish: "完成，下一条",
  accepted: "已接受", rejected: "已拒绝", suggested: "", done: "已复核", noLabel: "没有建议。",
  query: "输入类别名称", phrase: "对应的原文（可不填）",
  notInNote: "原文中没有这些文字。", swapFor: (label) => `把 ${label} 更换为`,
  whichColumns: "请选择列", textColumn: "文本", idColumn: "编号", go: "继续",
  whichLines: "这个文本文件的内容是？", oneNote: "一份完整文本", notePerLine: "每行一条",
  keys: "↑↓ 选择 · A 接受 · R 拒绝 · S 更换 · N 添加 · U 撤销 · D 完成 · ←→ 上下条 · / 搜索",
  keptIn: "复核记录保存在", token: "请输入服务器令牌：", offline: "服务器没有响应。",
  inclusion: "纳入", exclusion: "排除",
};

export const say = { ...english };

export function speak(language) {
  if (language === "zh") {
    Object.assign(say, chinese);
    document.documentElement.lang = "zh";
  }
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = say[node.dataset.text];
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = node.placeholder = say[node.dataset.label];
  }
}
