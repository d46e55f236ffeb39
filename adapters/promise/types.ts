/** The Promise API's types. None of them needs `effect`. */
import type { CacheStats } from "../../src/cache/ReadCache.ts"
import type { FoldEvent, Folding, FoldOptions } from "../../src/fold/types.ts"
import type { CallerInfo } from "../../src/ports/Caller.ts"
import type { ChangeResult } from "../../src/tools/render/changeText.ts"
import type { Preview } from "../../src/hashline/edit/preview.ts"
import type { FolderMap } from "../../src/map/ReadingMap.ts"
import type { Digest } from "../../src/points/digest/digest.ts"
import type { EventLog, Point, StashOptions } from "../../src/ports/Point.ts"
import type { Found } from "../../src/points/search/searching.ts"
import type { SettingValues } from "../../src/settings/settingValues.ts"
import type { GrepValue } from "../../src/tools/grep.ts"
import type { PointReadValue } from "../../src/tools/pointRead.ts"
import type { ReadValue } from "../../src/tools/read.ts"
import type { Outcome } from "../../src/tools/Tool.ts"
import type { TurnMethods } from "./turnTypes.ts"

export interface BelayOptions {
  /** The workspace: relative paths start here, and every path stays inside it. */
  readonly root: string
  /** Further folders that the tools may use. */
  readonly otherRoots?: ReadonlyArray<string> | undefined
  /** Allows paths outside the roots. */
  readonly unconfined?: boolean | undefined
  /** Where settings and stores are kept. By default `BELAY_HOME`, else the platform's data folder. */
  readonly home?: string | undefined
  /** Wins over `config.yaml`. */
  readonly config?: Partial<SettingValues> | undefined
  /**
   * The host's promise that the model gets the text of each `call`, and keeps it until the host says otherwise with
   * `truncated` or `compacted`. Re-reads then leave out the rows that the model still has.
   */
  readonly reportsCompaction?: boolean | undefined
}

export interface ToolDescription {
  readonly name: string
  readonly description: string
  readonly inputSchema: { type: "object"; properties: Record<string, object>; required?: Array<string> }
  /** Whether the tool leaves the workspace as it is. */
  readonly readOnly: boolean
}

export type AgentOptions = Pick<
  CallerInfo,
  "parent" | "worksFor" | "family" | "transcript" | "context" | "model" | "maxResultBytes"
>

export interface CallOptions extends Pick<CallerInfo, "batch" | "fingerprint" | "textOnly"> {
  /** The call then rejects with the signal's reason. An edit that has begun to write is finished first. */
  readonly signal?: AbortSignal | undefined
  readonly onProgress?: CallerInfo["progress"]
  /**
   * Asked about each file that `grep` or `reading_map` would show, or that an edit finds in a folder, by its path as shown.
   * One that it refuses is left out.
   */
  readonly mayRead?: ((path: string) => boolean | Promise<boolean>) | undefined
  /**
   * Writes each file of the call in Belay's place, given its real path, and rejects if it does not. It may go on to change
   * the file, as a formatter does. The agent's other calls wait for it.
   */
  readonly writeFile?: ((path: string, bytes: Uint8Array) => Promise<void>) | undefined
}

export interface ReadArguments {
  readonly file_path: string
  readonly offset?: number
  readonly limit?: number
  readonly symbol?: string
  readonly outline?: boolean
  readonly encoding?: string
}

export type EditArguments = { readonly file_path: string } & (
  | { readonly edits: ReadonlyArray<ReadonlyArray<string>> }
  | { readonly old_string: string; readonly new_string: string; readonly replace_all?: boolean }
)

export interface MapArguments {
  readonly path: string
  readonly query?: string
  /** Globs, as a list or with commas between them. */
  readonly include?: string | ReadonlyArray<string>
  readonly exclude?: string | ReadonlyArray<string>
  readonly max_files?: number
  readonly preview_lines?: number
  readonly max_file_size?: number
  readonly max_tokens?: number
}

type Method<Arguments, Value> = (args: Arguments, options?: CallOptions) => Promise<Outcome<Value>>

/** Each tool for the host's own code. The model is not taken to have seen these results, and none is shortened. */
export interface ToolMethods {
  readonly read: Method<ReadArguments, ReadValue>
  readonly edit: Method<EditArguments, ChangeResult>
  readonly write: Method<{ readonly file_path: string; readonly content: string }, ChangeResult>
  readonly undoLastEdit: Method<{ readonly file_path: string }, ChangeResult>
  readonly grep: Method<
    {
      readonly pattern: string
      readonly path?: string
      readonly include?: string
      readonly context?: number
      readonly files_only?: boolean
      readonly ignore_case?: boolean
      readonly literal?: boolean
      readonly encoding?: string
    },
    GrepValue
  >
  readonly readingMap: Method<MapArguments, FolderMap>
  readonly readcache: Method<{ readonly action: "stats" | "clear" }, CacheStats>
  readonly pointRead: Method<
    { readonly point_id: string; readonly from?: number; readonly offset?: number; readonly outline?: boolean },
    PointReadValue
  >
  readonly pointSearch: Method<{ readonly query: string; readonly skip?: number }, Found>
}

export interface Agent extends ToolMethods, TurnMethods {
  readonly id: string
  /** Runs a call that the model made. A refusal is an outcome with `isError`, not a rejection. */
  readonly call: (name: string, args?: unknown, options?: CallOptions) => Promise<Outcome>
  /** What `call` would touch and change, or with `byHost`, what the typed method would. It changes nothing. */
  readonly preview: (
    name: string,
    args?: unknown,
    options?: CallOptions & Pick<CallerInfo, "byHost">,
  ) => Promise<Preview>
  /** `belay.tools`, with `point_read` and `point_search` once the agent has a Point to read. */
  readonly tools: () => Promise<ReadonlyArray<ToolDescription>>
  /**
   * The rules files of the folders between the workspace and `path`, as text to go after a read. Each list in `names` is
   * of alternatives, of which a folder's first counts. Those whose `keys` were `given` before are left out.
   */
  readonly nestedRules: (
    path: string,
    names: ReadonlyArray<ReadonlyArray<string>>,
    given?: ReadonlySet<string>,
  ) => Promise<{ readonly keys: ReadonlyArray<string>; readonly text: string }>
  /** The model got only `received` of the result `sent`. The rows that were cut no longer count as shown. */
  readonly truncated: (sent: string, received: string) => Promise<void>
  /** The model no longer has these results, or without a list, any. Anchors stay valid. */
  readonly compacted: (dropped?: ReadonlyArray<string>) => void
  /**
   * Call it before each request, with that request's messages and their own texts, and send each stub in place of its
   * result. The folded rows no longer count as held, and `read` gives a folded text back.
   */
  readonly fold: (events: ReadonlyArray<FoldEvent>, options?: FoldOptions) => Promise<Folding>
  /** Saves what `events`, the conversation's whole log, holds beyond this agent's last Point. */
  readonly stash: (events: EventLog, options?: StashOptions) => Promise<Point>
  /** For an agent with a `parent`: takes over those of its Points that lie wholly in `events`, the log that was copied. */
  readonly inheritPoints: (events: EventLog) => Promise<void>
  /** Makes a Point the ancestry of this agent, which must be new. Give the model `digest.text`. */
  readonly continueFrom: (pointId: string) => Promise<{ readonly point: Point; readonly digest: Digest }>
  /** Frees the memory of an agent that has ended. Its anchors and undo stay in the store. */
  readonly release: () => Promise<void>
}

export interface Belay extends AsyncDisposable {
  readonly tools: ReadonlyArray<ToolDescription>
  /** For a host that must declare every tool at its start. Offer them only where `agent.tools()` has them. */
  readonly pointTools: ReadonlyArray<ToolDescription>
  /** A few words for the system prompt. */
  readonly instructions: string
  /** What was wrong with `config.yaml` or the environment, and was skipped. */
  readonly problems: ReadonlyArray<string>
  /** One id is one conversation, across restarts. Anchors, undo and Points belong to it. */
  readonly agent: (id: string, options?: AgentOptions) => Agent
  /** The workspace's Points, oldest first. */
  readonly points: () => Promise<ReadonlyArray<Point>>
  /** Waits for the calls that are running, saves, and lets go of every file and process. */
  readonly close: () => Promise<void>
}
