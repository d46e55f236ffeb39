/** Works out what set-up would change in a file, and then writes just that. */
import * as Effect from "effect/Effect"
import { readFileSync } from "node:fs"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import type { FileError, FileRef } from "../../src/ports/Files.ts"
import { describeCause } from "../../src/ports/Refusal.ts"
import { BelayError } from "../promise/BelayError.ts"
import type { ConfigFile, SetupOptions } from "./clients.ts"
import { jsonc } from "./jsonc.ts"
import { toml } from "./toml.ts"
import { type Entry, has, valueAt } from "./values.ts"

export interface Change {
  readonly path: string
  /** A line for each value that goes (`-`) or comes (`+`). None if the file stays as it is. */
  readonly lines: ReadonlyArray<string>
  /** `undefined` removes the file. */
  readonly text: string | undefined
  /** Of the file as it was read, if it exists. */
  readonly version: string | undefined
}

const describe = (sign: string, { path }: Entry, value: unknown): string =>
  `${sign} ${path.join(".")}: ${JSON.stringify(value)}`

const plan = (
  { path, entries, isOwn }: ConfigFile,
  options: SetupOptions & { readonly remove?: boolean | undefined },
): Change => {
  const version = NodeFiles.infoAt(path)?.version
  const saved =
    version === undefined ? "" : new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path))
  const bom = saved.startsWith("\ufeff") ? "\ufeff" : ""
  const format = path.endsWith(".toml") ? toml : jsonc
  let text = saved.slice(bom.length)
  const [values, lines] = [format.parse(text), [] as Array<string>]
  for (const entry of entries(values, options)) {
    const wanted =
      options.remove || ("item" in entry && entry.isStale) ? undefined : "item" in entry ? entry.item : entry.value
    if (wanted !== undefined && has(values, entry)) continue
    const old = "item" in entry ? (has(values, entry) ? entry.item : undefined) : valueAt(values, entry.path)
    if (old !== undefined) lines.push(describe("-", entry, old))
    if (wanted !== undefined) lines.push(describe("+", entry, wanted))
    if (wanted !== undefined) text = format.add(text, entry)
    else if (old !== undefined) text = format.remove(text, entry)
  }
  // A text that no longer parses is never written.
  format.parse(text)
  return { path, lines, text: isOwn && text.trim() === "" ? undefined : bom + text, version }
}

export const planChange: typeof plan = (file, options) => {
  try {
    return plan(file, options)
  } catch (cause) {
    const message = `${file.path} cannot be used, and is unchanged. Mend it and try again: ${describeCause(cause)}`
    throw new BelayError({ code: "E_BAD_CONFIG", message })
  }
}

/** Atomic, through a link, and only if the client has not written the file since it was read. */
export const applyChange = ({ path, text, version }: Change): Promise<unknown> => {
  const files = NodeFiles.make({ roots: [], unconfined: true })
  const change = (file: FileRef): Effect.Effect<unknown, FileError> =>
    text === undefined ? files.remove!(file, version!) : files.write(file, Buffer.from(text), version)
  return Effect.runPromise(Effect.flatMap(files.resolve(path), change))
}
