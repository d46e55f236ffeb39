/** What the Turns tab and the preview of a rewind say. Each key is used with "turns." before it. */
import { CONFLICT_REASONS, type ConflictReason } from "../../../../src/rewind/types.ts"
import { OBSTACLES } from "../../rewind/protocol.ts"

const prefixed = <Prefix extends string, Key extends string>(prefix: Prefix, texts: Record<Key, string>) =>
  Object.fromEntries(Object.entries(texts).map(([key, text]) => [prefix + key, text])) as Record<
    `${Prefix}${Key}`,
    string
  >

const REFUSALS = {
  ...OBSTACLES,
  E_PREVIEW_STALE: "The files changed after the preview, so nothing was written. This is the new preview.",
}

export const isExplained = (code: unknown): code is keyof typeof REFUSALS => Object.hasOwn(REFUSALS, String(code))

const en = {
  ...REFUSALS,
  ...prefixed<"why.", ConflictReason>("why.", CONFLICT_REASONS),
  tab: "Turns",
  hint: "Take back undoes the file changes of a turn and of those after it. Others' changes and the conversation stay.",
  emptyTitle: "No turns recorded",
  emptyHint: "Each prompt that you send from now on is listed here, with the files that it changed.",
  noPrompt: "A turn with no text",
  rewindOf: "Took back: {prompt}",
  rewindOfOther: "Took back an earlier entry",
  restoredPoint: "Restored the files of Point {id}",
  running: "Running",
  interrupted: "Interrupted",
  takenBack: "Taken back",
  noChanges: "No file changed",
  notRecorded: "Not recorded. {problem}",
  created: "New",
  modified: "Changed",
  deleted: "Deleted",
  renamed: "Renamed",
  noCopy: "Not restorable: {why}",
  more: "Show more ({count} left)",
  showDiffs: "Show diffs",
  hideDiffs: "Hide diffs",
  binary: "The content is not text, or no copy of it is kept.",
  link: "A symbolic link",
  mode: "Permissions change from {before} to {after}.",

  takeBack: "Take back",
  previewOf: "Take back “{prompt}”",
  summary: "The files will change as shown. You can take this back too.",
  laterToo: "This also takes back what came after it ({count} more). The files will change as shown.",
  pointSummary: "The files will go back to how they were at this Point, as shown. Other sessions' work stays.",
  nothing: "There is no file to restore.",
  leftAlone: "Left alone",
  shared: "Another session was at work too when these changed: {paths}",
  cancel: "Cancel",
  restoring: "Restoring…",
  done: "Files restored: {count}. The model is told with your next prompt.",
  withFiles: "Continue with its files",
  restoreAndContinue: "Restore and continue",
}

const zh: typeof en = {
  E_READ_ONLY: "此会话是只读的，无法撤回。请先允许它写入工作区。",
  E_RUNNING: "智能体或其子智能体仍在工作。请先停止或等它结束，然后重试。",
  E_PREVIEW_STALE: "文件在预览之后又有变化，因此没有写入任何内容。下面是新的预览。",
  ...prefixed("why.", {
    changed: "之后被他人修改，且改动无法合并",
    blocked: "该位置已有他人的文件或文件夹",
    unsure: "这处改动可能出自他人",
    secret: "机密文件，不保存副本",
    large: "文件太大，不保存副本",
    ignored: "当时或现在被忽略",
    unreadable: "无法读取",
    lost: "副本已不在存储中",
    denied: "不允许写入",
    unsupported: "此文件系统无法完成这项改动",
  }),
  tab: "轮次",
  hint: "“撤回”会还原某一轮及其后各轮对文件的改动。他人的改动和对话保持不变。",
  emptyTitle: "还没有记录任何轮次",
  emptyHint: "此后发送的每条提示都会列在这里，并附上它改动的文件。",
  noPrompt: "没有文字的一轮",
  rewindOf: "已撤回：{prompt}",
  rewindOfOther: "撤回了之前的一条记录",
  restoredPoint: "已恢复存档点 {id} 的文件",
  running: "运行中",
  interrupted: "已中断",
  takenBack: "已撤回",
  noChanges: "没有改动文件",
  notRecorded: "未能记录。{problem}",
  created: "新建",
  modified: "修改",
  deleted: "删除",
  renamed: "重命名",
  noCopy: "无法恢复：{why}",
  more: "显示更多（还有 {count} 项）",
  showDiffs: "显示差异",
  hideDiffs: "收起差异",
  binary: "内容不是文本，或未保存副本。",
  link: "符号链接",
  mode: "权限从 {before} 变为 {after}。",

  takeBack: "撤回",
  previewOf: "撤回“{prompt}”",
  summary: "文件将按如下所示改动。这次撤回本身也可以撤回。",
  laterToo: "其后的 {count} 条记录也会一并撤回。文件将按如下所示改动。",
  pointSummary: "文件将按如下所示恢复到此存档点时的样子。其他会话的工作保持不变。",
  nothing: "没有需要恢复的文件。",
  leftAlone: "保持不动",
  shared: "这些文件变化时，另一个会话也在工作：{paths}",
  cancel: "取消",
  restoring: "正在恢复…",
  done: "已恢复 {count} 个文件。下次发送提示时会告知模型。",
  withFiles: "连同文件一起继续",
  restoreAndContinue: "恢复并继续",
}

export const TURNS_TEXTS = { en: prefixed("turns.", en), zh: prefixed("turns.", zh) }
