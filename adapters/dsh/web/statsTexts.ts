/** What the Settings page says of each model, in DSH's two languages. */
import type { Source } from "../../../src/stats/counts.ts"
import { SOURCE_NAMES } from "../../../src/stats/sourceNames.ts"

const sourceTexts = (names: Record<Source, string>) =>
  Object.fromEntries(Object.entries(names).map(([source, name]) => [`source.${source}`, name])) as Record<
    `source.${Source}`,
    string
  >

const en = {
  ...sourceTexts(SOURCE_NAMES),
  models: "By model",
  modelsEmpty: "No model has used Belay yet.",
  modelsIntro:
    "Counted on this machine only. Tokens are estimates, and count in every request that has them. As billed, a fresh token counts 1, a cached one {cached}, and one that the model types {typed}.",
  modelSince: "Since {time} · requests {count}",
  netSpared: "Net saving",
  netSparedHint: "Tokens as billed, less what Belay added",
  netLoss: "Net loss",
  netLossHint: "Tokens as billed: Belay added more than it spared",
  firstTry: "Edits at the first try",
  firstTryHint: "{count} of {total}",
  sparedBy: "Spared (+), added (−)",
  tokens: "Tokens",
  billed: "As billed",
  editForm: "Form of edit",
  editsPassed: "First try",
  editsTried: "Of",
  refusals: "Refusals",
  times: "Times",
  readCache: "Read cache",
  baselineHint:
    "Edit baselines are copies of files as the model last saw them. With them, anchors follow their lines when something else changes a file.",
}

const zh: typeof en = {
  ...sourceTexts({
    rereads: "简短重读",
    arguments: "以锚点代替旧文本",
    folding: "折叠（已扣除占位行）",
    anchors: "每行的锚点",
    changeRows: "编辑结果中的行",
    standing: "每次请求的固定文本",
    recalls: "取回的结果",
  }),
  models: "按模型统计",
  modelsEmpty: "还没有模型使用过 Belay。",
  modelsIntro:
    "仅在本机统计。Token 数为估算值，在包含它的每次请求中都计入。按计费折算时，未缓存的 token 计 1，缓存的计 {cached}，模型输出的计 {typed}。",
  modelSince: "自 {time} 起 · 请求 {count} 次",
  netSpared: "净节省",
  netSparedHint: "按计费折算的 token，已扣除 Belay 增加的部分",
  netLoss: "净损失",
  netLossHint: "按计费折算的 token：Belay 增加的多于节省的",
  firstTry: "一次成功的编辑",
  firstTryHint: "{total} 次中有 {count} 次",
  sparedBy: "节省（+）、增加（−）",
  tokens: "Token",
  billed: "计费折算",
  editForm: "编辑形式",
  editsPassed: "一次成功",
  editsTried: "总数",
  refusals: "被拒绝的调用",
  times: "次数",
  readCache: "读取缓存",
  baselineHint: "编辑基线是模型上次看到的文件副本。文件被其他程序改动后，锚点靠它找到原来的行。",
}

export const STATS_TEXTS = { en, zh }
