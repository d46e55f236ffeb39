/** Everything that the cards say, in DSH's two languages. */
const en = {
  read: "Read",
  edit: "Edit",
  write: "Write",
  undo_last_edit: "Undo",
  reading_map: "Map",
  running: "Running",
  failed: "Failed",
  stopped: "Stopped",
  inspect: "Inspect",
  open: "Open {path}",
  copy: "Copy",
  copied: "Copied",
  showMore: "Show more ({count} lines left)",

  files: "{count} files",
  noChange: "No change",
  proposed: "Not written yet",
  asSent: "This is what the model sent, not a comparison with the file.",
  created: "New file",
  deleted: "Deleted",
  syntaxError: "Syntax error",
  addedSyntaxError: "This change added a syntax error: {message}",
  "bom.added": "A byte order mark is added.",
  "bom.removed": "The byte order mark is removed.",
  noNewline: "No line break at the end of the file",
  cut: "This diff is cut: {omitted} of its {total} changed lines are not shown. The totals are for the whole change.",
  oldRecord: "An earlier Belay kept only the start of a change, so this one may be cut.",
  noRecord: "The log has no diff of this file.",

  lines: "Lines {first}–{last} of {total}",
  unchanged: "Unchanged",
  linesUnchanged: "Lines {first}–{last} are unchanged since the last read",
  emptyFile: "The file is empty.",
  outline: "Outline",
  recalled: "An earlier result",

  changedFiles: "Changed files",
  moreFiles: "{count} more",
}

const zh: typeof en = {
  read: "读取",
  edit: "编辑",
  write: "写入",
  undo_last_edit: "撤销",
  reading_map: "仓库地图",
  running: "运行中",
  failed: "失败",
  stopped: "已停止",
  inspect: "查看详情",
  open: "打开 {path}",
  copy: "复制",
  copied: "已复制",
  showMore: "显示更多（还有 {count} 行）",

  files: "{count} 个文件",
  noChange: "没有改动",
  proposed: "尚未写入",
  asSent: "这是模型发来的内容，未与文件比对。",
  created: "新文件",
  deleted: "已删除",
  syntaxError: "语法错误",
  addedSyntaxError: "这次修改引入了语法错误：{message}",
  "bom.added": "添加了字节顺序标记（BOM）。",
  "bom.removed": "去掉了字节顺序标记（BOM）。",
  noNewline: "文件末尾没有换行符",
  cut: "差异已截断：{total} 行改动中有 {omitted} 行未显示。增删行数是整个修改的总数。",
  oldRecord: "旧版 Belay 只保存修改的开头部分，这里显示的可能不完整。",
  noRecord: "日志中没有这个文件的差异。",

  lines: "第 {first}–{last} 行，共 {total} 行",
  unchanged: "未变化",
  linesUnchanged: "第 {first}–{last} 行自上次读取后未变化",
  emptyFile: "文件是空的。",
  outline: "大纲",
  recalled: "之前的结果",

  changedFiles: "已修改的文件",
  moreFiles: "另有 {count} 个",
}

export const CARD_TEXTS = { en, zh }

export type CardText = keyof typeof en

export type Translate = (key: CardText, values?: Record<string, string | number>) => string
