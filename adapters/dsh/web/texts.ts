/** Everything that the pages say, in DSH's two languages. */
import { type Part, PARTS } from "../parts.ts"
import { POINTS_TEXTS } from "./points/texts.ts"
import { STATS_TEXTS } from "./statsTexts.ts"
import { TURNS_TEXTS } from "./turns/texts.ts"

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

  ...POINTS_TEXTS.en,
  ...TURNS_TEXTS.en,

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
    rewind: { lost: "有一轮的改动未能记录。", kept: "文件工具、撤销和存档点可以使用。" },
    rewindCommand: { lost: "未提供 /rewind。", kept: "轮次页和 belay rewind 可以使用。" },
    pages: { lost: "存档点页和“设置 → Belay”无法连接插件。", kept: "文件工具、地图和 /point-stash 可以使用。" },
  }),
  unreachable:
    "此页面无法连接 DSH 中的 Belay。文件工具和 /point-stash 可能仍可使用。原因见 DSH 的终端和 `belay doctor`。",
  changedFiles: "已修改的文件",
  loading: "加载中…",
  retry: "重试",
  failed: "出错了",

  ...POINTS_TEXTS.zh,
  ...TURNS_TEXTS.zh,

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
