/**
 * Finds the values that are given to telling names. It goes through the text once: what it reads after a name is either
 * bounded, or passed over when it looks for the next name.
 */
import * as Syntax from "./assignments.ts"
import { lineEnd, literalAt, literalsIn, matchAt, type Range } from "./literals.ts"
import { isKeyVariable, isPlainField, judgeName, STEM, type Verdict } from "./secretNames.ts"
import { isUnlikeAWord, isValue, looksRandom } from "./secretValues.ts"

/** An unquoted value is an expression in `code`, the rest of its line in `data`, and may be either in a `conversation`. */
export type TextKind = "code" | "data" | "conversation"

interface Name extends Range {
  readonly text: string
  readonly verdict: Verdict | undefined
  /** What precedes it on its line, as far as that is near. */
  readonly before: string
}

interface Found {
  readonly secrets: ReadonlyArray<Range>
  /** Where to look for the next name. */
  readonly end: number
}

const MAX_NAME_CHARS = 80
const NAME_CHAR = /[\w.\-\u3040-\u9fff\uac00-\ud7af]/
const REST_OF_NAME = /(?:[\w-]|\.(?=\w)){0,80}(?:(?![是为為改设])[\u4e00-\u9fff]){0,6}/y
const REST_OF_CHINESE_NAME = /(?:(?![是为為改设])[\u4e00-\u9fff]){0,6}(?:[_-]?\w{1,20}(?= ?[:：=]))?/y
/** `API Key` and `access token` are written apart in prose. */
const WORD_BEFORE = /\b(?:api|access|secret|private|license|signing) $/i

const groupAt = (pattern: RegExp, text: string, at: number): Found | undefined => {
  const [start, end] = matchAt(pattern, text, at)?.indices?.at(-1) ?? []
  return start === undefined || end === undefined ? undefined : { secrets: [{ start, end }], end }
}

class Finder {
  readonly #text: string
  readonly #kind: TextKind

  constructor(text: string, kind: TextKind) {
    this.#text = text
    this.#kind = kind
  }

  #after(pattern: RegExp, at: number): number | undefined {
    const match = matchAt(pattern, this.#text, at)
    return match ? at + match[0].length : undefined
  }

  #passing(found: Found | undefined, test: (value: string) => boolean): Found | undefined {
    if (!found) return undefined
    const secrets = found.secrets.flatMap((range) => {
      const value = this.#text.slice(range.start, range.end)
      if (isValue(value)) return test(value) ? [range] : []
      return groupAt(Syntax.DEFAULT_IN_REFERENCE, this.#text, range.start)?.secrets ?? []
    })
    return { secrets, end: found.end }
  }

  #quoted(at: number): Found | undefined {
    const literal = literalAt(this.#text, this.#after(Syntax.STRING_PREFIX, at) ?? at)
    return literal && { secrets: [literal], end: literal.next }
  }

  #word(start: number): Found | undefined {
    let end = this.#after(Syntax.WORD, start)
    if (end === undefined) return undefined
    while (end > start + 1 && ".)}?".includes(this.#text[end - 1]!)) end--
    return { secrets: [{ start, end }], end }
  }

  /** The one string or word at `at`, if it passes `test`. Otherwise it is not passed over: a name may be inside it. */
  #single(at: number, test: (value: string) => boolean): Found | undefined {
    const quoted = this.#quoted(at)
    const found = this.#passing(quoted ?? this.#word(at), test)
    if (!found?.secrets.length) return undefined
    // A long word is judged by its start.
    return !quoted && found.end - at > Syntax.LONG_WORD_CHARS ? this.#upToSpace(at) : found
  }

  #expression(at: number, test: (value: string) => boolean = () => true): Found {
    const { literals, end } = literalsIn(this.#text, at)
    return this.#passing({ secrets: literals, end }, test)!
  }

  /** In YAML: the lines below `name: |`, or the values of those below `name:`. */
  #block(name: Name, at: number): Found | undefined {
    const start = this.#after(Syntax.BLOCK_START, at)
    if (start === undefined || !/^[ -]*["']?$/.test(name.before)) return undefined
    const depth = name.before.length
    const secrets: Array<Range> = []
    const isText = start > at
    let end = start
    for (let line; (line = matchAt(Syntax.NEXT_LINE, this.#text, end));) {
      const [whole, indent = "", rest = ""] = line
      if (indent.length <= depth && (isText || indent.length < depth || !rest.startsWith("- "))) break
      end += whole.length
      const [lead, key] = (!isText && Syntax.YAML_LEAD.exec(rest)) || [""]
      if (key === undefined || !isPlainField(key)) secrets.push({ start: end - rest.length + lead.length, end })
    }
    return end > start ? this.#passing({ secrets, end }, (value) => isText || !value.startsWith("#")) : undefined
  }

  #restOfLine(start: number): Found | undefined {
    const line = this.#text.slice(start, lineEnd(this.#text, start))
    const value = line.split("</", 1)[0]!.trimEnd()
    const isSwitch = !isValue(value.split(/ #|[,;]$/, 1)[0]!.trimEnd())
    return this.#passing(
      { secrets: [{ start, end: start + value.length }], end: start + value.length },
      () => !isSwitch,
    )
  }

  #unquoted(name: Name, at: number): Found | undefined {
    const text = this.#text
    const isTight = text[at - 1] === "=" && at - 1 === name.end
    const word = this.#word(at)
    const value = word ? text.slice(at, word.end) : ""
    if (this.#kind === "code") {
      const isInText =
        Syntax.COMMENT.test(name.before) || (isTight && /["'`]|^[A-Z\d_]+$/.test(name.before + name.text))
      const isShellLike = isTight && /^[A-Z\d_]+$/.test(name.text) && /^[\w-]+$/.test(value) && text[word!.end] !== ","
      if (/^\d{4,}$/.test(value) || isShellLike || (isInText && isUnlikeAWord(value))) {
        return this.#single(at, () => true)
      }
      return this.#expression(this.#after(/\s{0,80}/y, at)!)
    }
    const block = text[name.end] === " " ? undefined : this.#block(name, at)
    if (block) return block
    if (this.#after(this.#kind === "data" ? Syntax.EXPRESSION_IN_DATA : Syntax.EXPRESSION, at) !== undefined) {
      const found = this.#expression(at)
      // YAML's `[a, b]` is a list of strings with no quotes.
      const isList = found.secrets.length === 0 && /^\[\w/.test(value)
      return isList ? { secrets: [{ start: at, end: found.end }], end: found.end } : found
    }
    if (
      this.#kind === "conversation" &&
      this.#after(Syntax.REST_OF_STATEMENT, at) !== undefined &&
      !isUnlikeAWord(value)
    ) {
      return this.#expression(at)
    }
    if (!isValue(value) && value.length > 2) return groupAt(Syntax.DEFAULT_IN_REFERENCE, text, at)
    if (this.#kind === "data") return value === "" && text[at] === "<" ? undefined : this.#restOfLine(at)
    const isOwnLine = /^[\s-]*$/.test(name.before) && /pass|mnemonic/i.test(name.text) && !isUnlikeAWord(value)
    if (Syntax.STOP_WORD.test(value) || value === name.text) return undefined
    return isOwnLine ? this.#restOfLine(at) : this.#single(at, () => true) && this.#upToSpace(at)
  }

  #upToSpace(start: number): Found {
    const end = this.#after(/[^\s，。；\u4e00-\u9fff]*/y, start)!
    const closing = /["'`,;)]{0,3}$/.exec(this.#text.slice(Math.max(start + 1, end - 3), end))![0]
    return { secrets: [{ start, end: end - closing.length }], end }
  }

  #assigned(name: Name, at: number): Found | undefined {
    const isVariable = this.#kind !== "code" && isKeyVariable(name.text)
    if (name.verdict === "maybe" && !isVariable) {
      if (/auth$/i.test(name.text) && this.#text[at] === "(") return this.#expression(at)
      if (/pin$/i.test(name.text)) return this.#single(at, (value) => /^\d{4,8}$/.test(value))
      const isKey = /.key$/i.test(name.text)
      const test = (value: string): boolean => looksRandom(value) || (isKey && /^(?=.*\d)[a-z\d]{5,}$/i.test(value))
      if (this.#kind !== "code" || this.#quoted(at)) return this.#single(at, test)
      const opened = this.#after(/[\w.:[\]]{1,40}\((?=b?["'])/y, at)
      return opened === undefined ? undefined : this.#single(opened, test)
    }
    const quoted = this.#quoted(at)
    if (!quoted) return groupAt(Syntax.HEREDOC, this.#text, at) ?? this.#unquoted(name, at)
    // In `user, password = "a", "b"` the value is the second.
    const isSecond = /^\s*\w+, $/.test(name.before) && this.#text[quoted.end] === ","
    if (isSecond && this.#text.startsWith(" = ", name.end)) return this.#expression(quoted.end + 1)
    // In `"Password: "` the quote closes the string that the name is in.
    const quote = this.#text[at]!
    const isClosing = name.before.split(quote).length % 2 === 0 && !this.#text.slice(name.end, at).includes(quote)
    if (isClosing && /^[\s,)+;]/.test(this.#text[at + 1] ?? " ")) return undefined
    const isStatement = this.#kind === "code" || this.#text.startsWith(" = ", at - 3)
    return isStatement && /["'`]/.test(quote) ? this.#expression(at) : this.#passing(quoted, () => true)
  }

  #called(name: Name): Found | undefined {
    const last = name.text.split(".").at(-1)!
    const takesOne = /^(?:set|with)|^(?:api_?key|pass\w*|secret|token)$/i.test(last) || /^[A-Z](?!oken)/.test(last)
    const isDeclared = /\bstring $/.test(name.before)
    const isSure =
      (takesOne || isDeclared) &&
      (name.verdict === "secret" || /auth$/i.test(last)) &&
      !/^Get|Error$|Exception$/.test(last)
    return isSure ? this.#expression(name.end) : this.#single(name.end + 1, looksRandom)
  }

  /** With no sign between them, a name is more often talked about than given a value. */
  #following(name: Name): Found | undefined {
    const at = this.#after(Syntax.LEADS_TO, name.end) ?? (/[^ -~]$/.test(name.text) ? name.end : undefined)
    if (at === undefined) return undefined
    const isQuoted = this.#quoted(at) !== undefined
    if (this.#kind === "code" && !isQuoted && !Syntax.COMMENT.test(name.before)) return undefined
    if (name.verdict === "maybe") return this.#single(at, looksRandom)
    if (/^-|^(?:requirepass|masterauth)$/.test(name.text) || Syntax.SETS_A_VARIABLE.test(name.before)) {
      return this.#single(at, (value) => !/^[-[|]/.test(value) && (isQuoted || !Syntax.STOP_WORD.test(value)))
    }
    if (this.#text[at] === "`" || !isQuoted)
      return this.#single(at, (value) => isUnlikeAWord(value) && value.length > 4)
    return this.#single(at, (value) => /^[^\s,;)]+$/.test(value))
  }

  valueOf(name: Name): Found | undefined {
    const { end, before } = name
    const isSure = name.verdict === "secret"
    const test = isSure ? () => true : looksRandom
    if (before.endsWith("${")) return this.#passing(groupAt(Syntax.OWN_DEFAULT, this.#text, end), test)
    const assigned = this.#after(Syntax.ASSIGNS, end) ?? this.#after(Syntax.PAIRED_VALUE, end)
    // In `ok ? "token" : "word"` and `class Token:` the colon gives nothing.
    if (assigned !== undefined) return /\? ["']?$|\bclass $/.test(before) ? undefined : this.#assigned(name, assigned)
    if ("({".includes(this.#text[end] ?? " ")) return this.#called(name)
    const fallback = this.#after(Syntax.FALLS_BACK, end)
    if (fallback !== undefined) return this.#quoted(fallback) && this.#single(fallback, test)
    const compared = this.#after(Syntax.COMPARES, end)
    if (compared !== undefined) {
      return this.#quoted(compared) && this.#single(compared, /token/i.test(name.text) ? looksRandom : test)
    }
    const argument = this.#after(Syntax.NEXT_ARGUMENT, end)
    if (argument !== undefined) {
      const isPair = /\w\(\s*["']$/.test(before) || name.text.startsWith("--")
      return this.#single(argument, (value) => (isPair ? test(value) && !value.startsWith("-") : looksRandom(value)))
    }
    const isElement = /<(?:\w+:)?$|(?:name|key)(?:=["']|>)$/.test(before)
    const element = isElement ? this.#passing(groupAt(Syntax.ELEMENT_TEXT, this.#text, end), test) : undefined
    return element?.secrets.length ? element : this.#following(name)
  }
}

/** The name round the stem that was found at `stem`. It starts no earlier than `floor`. */
const nameAround = (text: string, stem: Range, floor: number): Name => {
  let { start } = stem
  const isChinese = text.charCodeAt(start) > 0x7f
  const limit = Math.max(floor, start - MAX_NAME_CHARS)
  while (start > limit && NAME_CHAR.test(text[start - 1]!)) start--
  const end = stem.end + matchAt(isChinese ? REST_OF_CHINESE_NAME : REST_OF_NAME, text, stem.end)![0].length
  const near = text.slice(Math.max(0, start - MAX_NAME_CHARS), start)
  const before = near.slice(near.lastIndexOf("\n") + 1)
  const name = text.slice(start, end)
  return { start, end, text: name, before, verdict: judgeName((WORD_BEFORE.exec(before)?.[0] ?? "") + name) }
}

/** In order, and apart from each other. */
export const namedSecrets = (text: string, kind: TextKind): Array<Range> => {
  const finder = new Finder(text, kind)
  const secrets: Array<Range> = []
  let at = 0
  for (let stem; (stem = matchAt(STEM, text, at));) {
    const name = nameAround(text, { start: stem.index, end: stem.index + stem[0].length }, at)
    const found = name.verdict && finder.valueOf(name)
    for (const secret of found?.secrets ?? []) secrets.push(secret)
    at = Math.max(name.end, found?.end ?? 0, secrets.at(-1)?.end ?? 0)
  }
  return secrets
}
