/** Codex's records of its threads, which it calls rollouts, as far as Belay reads them. It does not specify them. */
import { readdirSync } from "node:fs"
import { join } from "node:path"
import { JsonLines } from "../../src/platform/node/JsonLines.ts"
import { codexFolder } from "./names.ts"

type Parts = string | ReadonlyArray<{ readonly text?: string }>

export interface Payload {
  readonly type?: string
  readonly id?: string
  readonly role?: string
  readonly content?: Parts | null
  readonly summary?: Parts
  readonly call_id?: string
  readonly name?: string
  readonly namespace?: string
  readonly arguments?: string
  readonly input?: string
  readonly output?: Parts
  readonly internal_chat_message_metadata_passthrough?: { readonly content_item_kinds?: ReadonlyArray<string> }
  /** Of a turn. */
  readonly cwd?: string
  readonly collaboration_mode?: { readonly mode?: string }
  readonly permission_profile?: {
    readonly file_system?: {
      readonly entries?: ReadonlyArray<{
        readonly path: { readonly path?: string; readonly pattern?: string }
        readonly access: string
      }>
    }
  }
  /** Of the first line. A subagent's file starts with a copy of its parent's lines, and a fork's only points to them. */
  readonly forked_from_id?: string
  readonly subagent_history_start_ordinal?: number
  readonly history_base?: { readonly thread_id: string; readonly end_byte_offset: number }
}

export interface Line {
  readonly type?: string
  readonly ordinal?: number
  readonly timestamp?: string
  readonly payload?: Payload
  readonly metadata?: { readonly compaction_output?: boolean }
}

const MAX_BASES = 200

export const textOf = (parts: Parts | null | undefined): string =>
  typeof parts === "string" ? parts : (parts ?? []).flatMap(({ text }) => text ?? []).join("\n")

/** A name has the time and the thread, and after a rewind of the conversation also an id of its own. */
const rolloutFiles = (): Array<string> => {
  const folder = join(codexFolder(), "sessions")
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".jsonl"))
  return names.map((name) => join(folder, name))
}

/** A rollout's own id is the last in its name. Ids rise with time, while the local time in a name can go back. */
const idOf = (path: string): string =>
  path.slice(-"00000000-0000-0000-0000-000000000000.jsonl".length, -".jsonl".length)

export const newestRollout = (thread: string): string | undefined =>
  rolloutFiles()
    .filter((path) => path.includes(`-${thread}`))
    .toSorted((a, b) => (idOf(a) < idOf(b) ? -1 : 1))
    .at(-1)

const headOf = (path: string): Payload => {
  for (const { payload } of new JsonLines<Line>(path).added()) return payload ?? {}
  return {}
}

/** The earlier files that a rollout goes on from, oldest first, each with the byte at which it was left. */
export const basesOf = (path: string): Array<{ readonly path: string; readonly end: number }> => {
  const bases = []
  let files: Array<string> | undefined
  for (let base = headOf(path).history_base; base && bases.length < MAX_BASES;) {
    const { thread_id: id, end_byte_offset: end } = base
    const found = (files ??= rolloutFiles()).find((file) => idOf(file) === id)
    if (found === undefined) break
    bases.unshift({ path: found, end })
    base = headOf(found).history_base
  }
  return bases
}
