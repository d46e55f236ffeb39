/**
 * The other spellings of arguments that models send. An argument that says anything is understood or refused, never
 * passed over: without its `append` or its `dry_run`, a call would destroy what it meant to keep.
 */
import * as Schema from "effect/Schema"
import { isDeepStrictEqual } from "node:util"
import { type Arguments, isEmpty } from "../../text/callArguments.ts"

/** Arguments that fit no form. The message says why. */
export class UnknownForm extends Error {}

export const FilePath = Schema.String.check(Schema.isPattern(/\S/, { message: "Expected a path" }))

export const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(1))

/** Addressed to the user or the host, so they do not change what a call does. */
const ASIDES = new Set([
  "description",
  "explanation",
  "reason",
  "justification",
  "sandbox_permissions",
  "wait_for_previous",
  "waitForPrevious",
])

const MAX_QUOTED_CHARS = 80

const quoted = (text: string): string => JSON.stringify(text.slice(0, MAX_QUOTED_CHARS))

/**
 * Only a shell expands `~`, and only a browser follows a URL: taken as a relative path, either would make a folder of
 * that name. Expanding them here would hide the file from a host's guards, which go by the path as it is written.
 */
export const checkPath = (path: unknown): void => {
  if (typeof path !== "string") return
  if (/^~([\\/]|$)/.test(path)) {
    throw new UnknownForm(`~ is not expanded in ${quoted(path)}. Give the full path, or ./~ for a folder of that name.`)
  }
  if (/^(file:|https?:\/)\//i.test(path)) throw new UnknownForm(`${quoted(path)} is a URL. Give a file's path.`)
}

export interface Spellings {
  /** For an argument's usual name, its other ones. */
  readonly otherNames?: Readonly<Record<string, ReadonlyArray<string>>>
  /** Whether a value only fills the place of an argument that was left out. By default every empty one does. */
  readonly isFiller?: (value: unknown, usualName: string, given: { name: string; args: Arguments }) => boolean
}

/** A function that gives arguments under their usual names, without fillers, and throws at one that it does not know. */
export const respelling = ({ otherNames = {}, isFiller = isEmpty }: Spellings): ((args: Arguments) => Arguments) => {
  const usualNames = new Map(
    Object.entries(otherNames).flatMap(([usual, others]) => [usual, ...others].map((name) => [name, usual] as const)),
  )
  return (args) => {
    const respelled: Arguments = {}
    for (const [name, value] of Object.entries(args)) {
      if (value === null || value === undefined || ASIDES.has(name)) continue
      const usual = usualNames.get(name)
      if (usual === undefined ? isEmpty(value) || value === "false" : isFiller(value, usual, { name, args })) continue
      if (usual === undefined) throw new UnknownForm(`There is no argument ${quoted(name)}, so nothing was done.`)
      if (usual in respelled && !isDeepStrictEqual(respelled[usual], value)) {
        const names = Object.keys(args).filter((other) => usualNames.get(other) === usual)
        throw new UnknownForm(`${names.join(" and ")} mean the same, but differ. Send one of them.`)
      }
      respelled[usual] = value
    }
    checkPath(respelled.file_path ?? respelled.path)
    return respelled
  }
}

/** Models often quote a number. */
export const unquoted = (value: unknown): unknown =>
  typeof value === "string" && /^-?\d+$/.test(value) ? Number(value) : value

export const withCounts = (args: Arguments, names: ReadonlyArray<string>): Arguments => ({
  ...args,
  ...Object.fromEntries(names.filter((name) => name in args).map((name) => [name, unquoted(args[name])])),
})

/** A switch, which models also quote or send as a number. Nothing if it was left out. */
export const switchIn = (args: Arguments, name: string): boolean | undefined => {
  const value = args[name]
  if (value === undefined) return undefined
  const spelled = typeof value === "string" ? value : JSON.stringify(value)
  if (/^(true|yes|1)$/i.test(spelled)) return true
  if (/^(false|no|0)$/i.test(spelled)) return false
  throw new UnknownForm(`${name} is true or false, not ${quoted(spelled)}.`)
}
