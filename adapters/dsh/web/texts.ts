/** Everything that the pages say, in DSH's two languages. */
import { type Part, PARTS } from "../parts.ts"
import { STATS_TEXTS } from "./statsTexts.ts"

const partTexts = (parts: Record<Part, { lost: string; kept: string }>) =>
  Object.fromEntries(
    Object.entries(parts).flatMap(([part, { lost, kept }]) => [
      [`lost.${part}`, lost],
      [`kept.${part}`, kept],
    ]),
  ) as Record<`${"lost" | "kept"}.${Part}`, string>

const en = {
  ...partTexts(PARTS),
  unreachable:
    "This page cannot reach Belay in DSH. Its file tools and /point-stash may still work. DSH's terminal and `belay doctor` say why.",
  changedFiles: "Changed files",
  loading: "Loading…",
  retry: "Try again",
  failed: "Something went wrong",

  tab: "Points",
  filter: "Filter by title or text",
  graph: "Points of this workspace",
  count: "{total} in this workspace",
  countFiltered: "{shown} of {total}",
  emptyTitle: "No Points yet",
  emptyHint: "Send /point-stash to save the conversation so far. You can continue from it later in a clean session.",
  noMatch: "No Point matches.",
  here: "This session",
  events: "{count} events",
  oneEvent: "1 event",
  commit: "commit {commit}",
  continue: "Continue from this Point",
  branch: "Start another branch",
  opening: "Opening…",
  notListed: "The session was created, but this page could not show it. Reload, and pick it from the list.",
  digest: "Digest",
  digestHint: "What the model is told when you continue from here.",
  files: "Files",
  transcript: "Transcript",
  noFiles: "No file was read or changed.",
  read: "Read",
  changed: "Changed",
  modified: "Modified since",
  deleted: "Deleted since",
  gap: "Gap: {problem}",
  more: "Show more",
  user: "You",
  context: "Context",
  assistant: "Assistant",
  "tool-result": "Result",
  stopped: "Stopped",
  error: "Error",
  continuedFrom: "Continued from Point",

  settings: "Belay",
  ...STATS_TEXTS.en,
  cacheIntro: "Of this DSH process, since it started.",
  cacheEmpty: "No file has been read yet.",
  cacheOff: "The read cache is switched off in Belay's config.yaml.",
  hitRatio: "Hit ratio",
  lookups: "Hits {hits} · misses {misses}, of which {stale} after the file changed",
  ioSaved: "Served from the cache",
  ioSavedHint: "Characters of text not read from disk again",
  rereadSaved: "Saved by short re-reads",
  rereadSavedHint: "Characters not sent to the model again · re-reads {count}",
  budgets: "Budgets",
  entries: "Entries",
  cachedBytes: "Cached text",
  baselineBytes: "Edit baselines",
  evictions: "Evictions {count}",
  clear: "Clear",
  clearHint: "Empties the cache. Anchors, undo and Points stay.",
}

const zh: typeof en = {
  ...partTexts({
    plugin: { lost: "Belay 未能启动。", kept: "DSH 照常工作，如同未安装 Belay。" },
    anchors: {
      lost: "仍在使用 DSH 自带的 read 和 edit。",
      kept: "它们可以使用，但没有锚点和撤销；地图和存档点不受影响。",
    },
    map: { lost: "未提供 reading_map。", kept: "文件工具和存档点不受影响。" },
    cache: { lost: "未提供 readcache。", kept: "读取仍会被缓存。" },
    fold: { lost: "旧的结果会留在上下文中。", kept: "已折叠的结果仍可读取。" },
    points: { lost: "存档点不可用。", kept: "已保存的存档点完好，文件工具不受影响。" },
    stash: { lost: "/point-stash 无法在此保存。", kept: "已保存的存档点仍可读取，文件工具可以使用。" },
    continuing: { lost: "“继续”无法打开会话。", kept: "仍可保存和读取存档点，文件工具可以使用。" },
    pages: { lost: "存档点页和“设置 → Belay”无法连接插件。", kept: "文件工具、地图和 /point-stash 可以使用。" },
  }),
  unreachable:
    "此页面无法连接 DSH 中的 Belay。文件工具和 /point-stash 可能仍可使用。原因见 DSH 的终端和 `belay doctor`。",
  changedFiles: "已修改的文件",
  loading: "加载中…",
  retry: "重试",
  failed: "出错了",

  tab: "存档点",
  filter: "按标题或内容筛选",
  graph: "此工作区的存档点",
  count: "此工作区共 {total} 个",
  countFiltered: "{shown} / {total}",
  emptyTitle: "还没有存档点",
  emptyHint: "发送 /point-stash 保存到目前为止的对话，之后可以在新会话中从这里继续。",
  noMatch: "没有匹配的存档点。",
  here: "当前会话",
  events: "{count} 条事件",
  oneEvent: "1 条事件",
  commit: "提交 {commit}",
  continue: "从此存档点继续",
  branch: "另开一个分支",
  opening: "正在打开…",
  notListed: "会话已创建，但此页面无法显示它。请刷新页面，再从列表中选择。",
  digest: "摘要",
  digestHint: "从这里继续时，模型会收到以下内容。",
  files: "文件",
  transcript: "对话记录",
  noFiles: "没有读取或修改过文件。",
  read: "已读取",
  changed: "已修改",
  modified: "此后有改动",
  deleted: "此后被删除",
  gap: "缺口：{problem}",
  more: "显示更多",
  user: "你",
  context: "上下文",
  assistant: "助手",
  "tool-result": "结果",
  stopped: "已停止",
  error: "错误",
  continuedFrom: "继续自存档点",

  settings: "Belay",
  ...STATS_TEXTS.zh,
  cacheIntro: "本 DSH 进程启动以来的读取缓存。",
  cacheEmpty: "还没有读取过文件。",
  cacheOff: "读取缓存已在 Belay 的 config.yaml 中关闭。",
  hitRatio: "命中率",
  lookups: "命中 {hits} · 未命中 {misses}，其中 {stale} 次因文件已改动",
  ioSaved: "由缓存提供",
  ioSavedHint: "无需再次读盘的字符数",
  rereadSaved: "简短重读节省",
  rereadSavedHint: "无需再次发给模型的字符数 · 重读 {count} 次",
  budgets: "容量",
  entries: "条目",
  cachedBytes: "缓存文本",
  baselineBytes: "编辑基线",
  evictions: "已淘汰 {count} 条",
  clear: "清空",
  clearHint: "清空缓存。锚点、撤销记录和存档点不受影响。",
}

export const TEXTS = { en, zh }

export type Translate = (key: keyof typeof en, values?: Record<string, string | number>) => string

/** DSH keeps the page's language in step with its own setting. */
const language = (): string | undefined => document.documentElement.lang || undefined

export const formatNumber = (value: number, options?: Intl.NumberFormatOptions): string =>
  value.toLocaleString(language(), options)

/** Making a formatter costs more than drawing a row. */
const timeFormats = new Map<string | undefined, Intl.DateTimeFormat>()

export const formatTime = (iso: string): string => {
  const format =
    timeFormats.get(language()) ?? new Intl.DateTimeFormat(language(), { dateStyle: "medium", timeStyle: "short" })
  timeFormats.set(language(), format)
  const time = Date.parse(iso)
  return Number.isNaN(time) ? iso : format.format(time)
}

export const formatEvents = (t: Translate, count: number): string =>
  count === 1 ? t("oneEvent") : t("events", { count: formatNumber(count) })
