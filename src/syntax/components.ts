/** A Vue or Svelte component is outlined by its scripts, which the TypeScript grammar reads. */
import { languageOf } from "../text/languages.ts"

const MAX_TAG_CHARS = 2000
/** A value in quotes may hold `>`, as in `generic="T extends Item<string>"`. */
const OPENING_TAG = /^<script(?:"[^"]*"|'[^']*'|[^"'>])*>/

export const isComponent = (path: string): boolean => ["vue", "svelte"].includes(languageOf(path).language)

/** Every line keeps its number. `text` may be a part of a file, which begins or ends inside a script. */
export const scriptsOf = (text: string): string => {
  const marks = /<!--|<\/?script(?=[\s>])/g
  const endOf = (closer: string, from: number): number => {
    const at = text.indexOf(closer, from)
    return at < 0 ? text.length : at
  }
  let scripts = ""
  let done = 0
  const keep = (start: number, end: number): void => {
    scripts += text.slice(done, start).replace(/[^\n]+/g, "") + text.slice(start, end)
    done = end
  }
  let isFirst = true
  for (let mark = marks.exec(text); mark; mark = marks.exec(text), isFirst = false) {
    if (mark[0] === "<!--") marks.lastIndex = endOf("-->", mark.index)
    else if (mark[0] === "</script") {
      if (isFirst) keep(0, mark.index)
    } else {
      const tag = OPENING_TAG.exec(text.slice(mark.index, mark.index + MAX_TAG_CHARS))?.[0]
      if (!tag) break
      const start = mark.index + tag.length
      marks.lastIndex = tag.endsWith("/>") ? start : endOf("</script", start)
      if (!/\stype=["'][\w/+]{0,40}json/.test(tag)) keep(start, marks.lastIndex)
    }
  }
  return scripts
}
