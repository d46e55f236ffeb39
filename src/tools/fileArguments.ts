/**
 * The arguments that the file tools share, and the other spellings of them that models send. An argument is understood
 * or refused, never passed over: without its `append` or its `dry_run`, a call would destroy what it meant to keep.
 */
import * as Schema from "effect/Schema"
import { PATH_FIELDS } from "../calls/arguments.ts"

export type Arguments = Record<string, unknown>

/** Arguments that fit no form. The message says why. */
export class UnknownForm extends Error {}

export const FilePath = Schema.String.check(Schema.isPattern(/\S/, { message: "Expected a path" }))

export const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(1))

/** Addressed to the user or the host, so they do not change what a call does. */
const ASIDES = new Set(["description", "explanation", "reason", "justification", "sandbox_permissions"])

const MAX_QUOTED_CHARS = 80

const quoted = (text: string): string => JSON.stringify(text.slice(0, MAX_QUOTED_CHARS))

/** From each argument's usual name and its other ones, a function that gives arguments under the usual names. */
export const respelling = (otherNames: Record<string, ReadonlyArray<string>>): ((args: Arguments) => Arguments) => {
  const usualNames = new Map(
    Object.entries(otherNames).flatMap(([usual, others]) => [usual, ...others].map((name) => [name, usual] as const)),
  )
  return (args) => {
    const respelled: Arguments = {}
    for (const [name, value] of Object.entries(args)) {
      if (value === null || value === undefined || ASIDES.has(name)) continue
      const usual = usualNames.get(name)
      // Whatever it would have switched on, `false` leaves off.
      if (usual === undefined && value === false) continue
      if (usual === undefined) throw new UnknownForm(`There is no argument ${quoted(name)}, so nothing was done.`)
      if (usual in respelled && respelled[usual] !== value) {
        const names = Object.keys(args).filter((other) => usualNames.get(other) === usual)
        throw new UnknownForm(`${names.join(" and ")} mean the same, but differ. Send one of them.`)
      }
      respelled[usual] = value
    }
    return respelled
  }
}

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

/** `respelling` for a tool that takes one `file_path` beside these arguments. */
export const respellingWithPath = (
  otherNames: Record<string, ReadonlyArray<string>> = {},
): ((args: Arguments) => Arguments) => {
  const respell = respelling({ file_path: PATH_FIELDS, ...otherNames })
  return (args) => {
    const respelled = respell(args)
    checkPath(respelled.file_path)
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
