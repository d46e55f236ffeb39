/**
 * Text that is probably not what the model meant to write, but may be: a remark in place of the code that it stands for,
 * or the markup of the tool call itself. The change is made, and its report warns of it.
 */
import type { Document } from "../../../text/Document.ts"
import { anyOf } from "../../../text/patterns.ts"

const MAX_REMARK_CHARS = 160
const MAX_QUOTED_CHARS = 80
/** A comment of nothing but dots is common enough to need this many lost lines. */
const LOST_UNDER_DOTS = 3

/** A comment anywhere in a line, or a line of prose in brackets, in italics or after dots. */
const REMARK =
  /(?:^|[\s{(])(?:\/\/|\/\*|#|<!--|--|;|%|\(\*)(.*)|^\s*(?:@?rem\s|::|'|"""|[*_(（[【]|<(?=\W)|(?=\.{3}|…))(.*)/i
const DOTS = /\.{3}|…|。{3}/
const LEFT_OUT = anyOf(
  "u",
  /\b(?:rest|remainder|remaining|others?|existing|previous|original|everything|all else|above|below)\b.{0,160}\b(?:unchanged|unmodified|untouched|omitted|elided|the same|as before|as[ -]is|intact|(?:goes|go|stays?|remains?|continues?) here)\b/,
  /\b(?:omitted|elided|truncated|skipped) for (?:brevity|clarity|space)|\blines? \d+\s?(?:-|to)\s?\d+ (?:unchanged|omitted)/,
  /\b(?:keep|insert) (?:the |all |your )?(?:existing|original|rest)\b|\bsame as (?:before|above|the original)|\bno changes? (?:here|below|above|to)\b/,
  /^\W*(?:(?:the )?(?:rest|remainder) of (?:the |your )?\w+(?: \w+)?|(?:existing|remaining|previous|original) (?:code|content|implementation)(?: here)?|(?:\w+ ){0,2}(?:unchanged|omitted)(?: \w+)?|snip)\W*$/,
  /(?:其余|其餘|其他|其它|剩余|剩餘|剩下|以下|以上|原有|现有|已有|后续|前面|后面).{0,160}(?:不变|不變|省略|同上|同前|原样|照旧|未改|未修改|相同|略\P{L}*$)/u,
  /此处省略|此處省略|这里省略|省略.{0,160}(?:代码|代碼|内容|部分|行|方法|函数)|保留原有|^\P{L}*(?:(?:代码|内容)?(?:保持)?不变|省略|同上|略)\P{L}*$/u,
)
const AFTER_DOTS =
  /\b(?:existing|rest|remaining|previous|original|other|more|same|unchanged|omitted|truncated|etc)\b|原有|现有|其余|其他|其它|更多|省略|不变/
/** Every placeholder has one of these, and most text has none. */
const HINT =
  /\.{3}|…|。{3}|unchanged|unmodified|untouched|omitted|elided|truncated|skipped|same|before|as[ -]is|intact|here|existing|original|previous|rest\b|remain|no change|snip|[变變略同样旧改]|原有/i

/** How many of the replaced lines must be lost for `line` to count as standing for them. */
const lossNeeded = (line: string): number => {
  const [, comment, aside] = (line.length <= MAX_REMARK_CHARS && HINT.test(line) && REMARK.exec(line)) || []
  const remark = (comment ?? aside)?.toLowerCase()
  if (remark === undefined) return Infinity
  if (LEFT_OUT.test(remark) || (DOTS.test(remark) && AFTER_DOTS.test(remark))) return 1
  return comment !== undefined && !/[\p{L}\p{N}]/u.test(line) ? LOST_UNDER_DOTS : Infinity
}

const quoted = (text: string): string => JSON.stringify(text.trim().slice(0, MAX_QUOTED_CHARS))

const placeholderWarning = (text: string, replaced: () => string): string | undefined => {
  if (!HINT.test(text)) return undefined
  const lines = text.split("\n").map((line) => line.trim())
  const suspects = lines.filter((line) => lossNeeded(line) < Infinity)
  if (suspects.length === 0) return undefined
  const oldLines = replaced()
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "")
  const [had, kept] = [new Set(oldLines), new Set(lines)]
  const shrunkBy = oldLines.length - lines.filter((line) => line !== "").length
  // A remark that takes the place of another only rewords it.
  const lost = Math.max(shrunkBy, oldLines.filter((line) => !kept.has(line) && REMARK.exec(line)?.index !== 0).length)
  const placeholder = suspects.find((line) => !had.has(line) && lossNeeded(line) <= lost)
  if (placeholder === undefined) return undefined
  return `Warning: ${quoted(placeholder)} was written as it is, and ${lost === 1 ? "1 old line is" : `${lost} old lines are`} gone. If it stood for lines to keep, call undo_last_edit and edit only those that change.`
}

const CLOSING_TAG =
  /<\/((?:\w{1,16}:)?(?:content|invoke|parameter|function(?:_calls?)?|tool_(?:calls?|use)|arg_value|write(?:_to_file)?|file_text|new_str(?:ing)?))>/g
/** DeepSeek's markup has full-width bars, as in `</｜DSML｜invoke>`. Other models' special tokens have plain ones. */
const MODEL_TOKEN =
  /<\/?[｜|]{1,2}(?:DSML[｜|]|tool[▁_](?:call|sep)|end[▁_]of[▁_]|im_end|endoftext|eot_id)[^<>\n]{0,80}>/g

/** Markup in a sentence or a string is being talked about. Leaked markup starts a line, or has only more of it after it. */
const standsOut = (text: string, { index, 0: markup }: RegExpExecArray): boolean =>
  /(?:^|\n)[ \t]{0,8}$/.test(text.slice(Math.max(0, index - 10), index)) ||
  /^\s{0,10}(?:$|<\/?[｜|]|<\/[\w:]|<(?:\w+:)?parameter)/.test(
    text.slice(index + markup.length, index + markup.length + 40),
  )

const markupWarning = (text: string, { bytes }: Document): string | undefined => {
  const verdicts = new Map<string, boolean>()
  /** The first of a kind decides, so that the file is searched once for each. */
  const isLeak = (match: RegExpExecArray, sign: string): boolean => {
    if (!standsOut(text, match)) return false
    if (!verdicts.has(sign)) verdicts.set(sign, !text.slice(0, match.index).includes(sign) && !bytes.includes(sign))
    return verdicts.get(sign)!
  }
  const leak =
    Array.from(text.matchAll(MODEL_TOKEN)).find((match) => isLeak(match, match[0].slice(0, 12))) ??
    Array.from(text.matchAll(CLOSING_TAG)).find((match) => isLeak(match, `<${match[1]}`))
  return (
    leak &&
    `Warning: ${quoted(leak[0])} was written to the file, and looks like markup of the tool call. If so, remove it.`
  )
}

/** The warnings about `text`, which goes into `document`. `replaced` gives what it takes the place of. */
export const warningsAbout = (text: string, document: Document, replaced: () => string): Array<string> =>
  [placeholderWarning(text, replaced), markupWarning(text, document)].filter((warning) => warning !== undefined)
