/** Reads a tool call's arguments as a model sent them, before any tool has checked them. */
import * as Predicate from "effect/Predicate"
import { isDeepStrictEqual } from "node:util"

export type Arguments = Record<string, unknown>

/** Names under which models, and the servers that parse their output, nest a call's real arguments. */
const WRAPPER = /^(?:(?:tool|function|action)_?)?(?:arguments?|args|inputs?|parameters|params)$|^(?:kwargs|function)$/i
/** Beside a wrapper, these repeat which tool is called. */
const TOOL_FIELD = /^(?:name|tool|tool_?name)$/i
const MAX_WRAPPERS = 4

/** What a model sends for an argument that it has no use for. */
export const isEmpty = (value: unknown): boolean =>
  value === null ||
  value === undefined ||
  value === "" ||
  value === false ||
  (Array.isArray(value) ? value.length === 0 : Predicate.isObject(value) && Object.keys(value).length === 0)

const withControlsEscaped = (json: string): string => {
  let inString = false
  return json.replace(/\\[^]|["\n\r\t]/g, (token) => {
    if (token === '"') inString = !inString
    return inString && token.length === 1 && token !== '"' ? JSON.stringify(token).slice(1, -1) : token
  })
}

/** Raw line breaks and tabs inside the strings are all that is mended: any other repair could change the text. */
export const parseModelJson = (json: string): unknown => {
  try {
    return JSON.parse(json)
  } catch {
    return JSON.parse(withControlsEscaped(json))
  }
}

const objectIn = (value: unknown): Arguments | undefined => {
  if (typeof value !== "string") return Predicate.isObject(value) ? value : undefined
  try {
    return objectIn(parseModelJson(value))
  } catch {
    return undefined
  }
}

/** `outer` with one wrapper opened. A wrapper that contradicts what stands beside it stays, for the tool to refuse. */
const opened = (outer: Arguments, tool: string | undefined): Arguments | undefined => {
  const wrapper = Object.keys(outer).find((name) => WRAPPER.test(name) && !isEmpty(outer[name]))
  const inner = wrapper === undefined ? undefined : objectIn(outer[wrapper])
  if (!inner) return undefined
  const merged = new Map(Object.entries(inner))
  for (const [name, value] of Object.entries(outer)) {
    if (name === wrapper || (TOOL_FIELD.test(name) && value === (tool ?? value))) continue
    if (!merged.has(name) || merged.get(name) === null) merged.set(name, value)
    else if (!isEmpty(value) && !isDeepStrictEqual(value, merged.get(name))) return undefined
  }
  return Object.fromEntries(merged)
}

/**
 * A call's arguments by name, from an object or its JSON, out of any wrappers. Models in strict mode send `null` for one
 * left out. Hooks go by what this gives without `tool`, so it then opens every wrapper that any tool would.
 */
export const argumentsIn = (args: unknown, tool?: string): Arguments | undefined => {
  let given = objectIn(args ?? {})
  for (let depth = 0; given && depth < MAX_WRAPPERS; depth++) {
    const inner = opened(given, tool)
    if (!inner) break
    given = inner
  }
  return given && Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null && value !== undefined))
}

export const PATH_FIELDS = ["file_path", "path", "file", "filePath"]

/** The file that these arguments name, as written, in a list of one or none. */
export const fileNamedBy = (args: unknown): Array<string> => {
  const given = argumentsIn(args)
  const path = PATH_FIELDS.map((name) => given?.[name]).find((value) => !isEmpty(value))
  return typeof path === "string" ? [path] : []
}
