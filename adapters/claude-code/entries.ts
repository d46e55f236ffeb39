/** The lines of a transcript of Claude Code's, as far as Belay reads them. It does not specify them. */

export interface Block {
  readonly type: string
  readonly text?: string
  readonly thinking?: string
  readonly id?: string
  readonly name?: string
  readonly input?: unknown
  readonly tool_use_id?: string
  readonly is_error?: boolean
  readonly content?: Content
}

export type Content = string | ReadonlyArray<Block>

export interface Entry {
  readonly type?: string
  readonly uuid?: string
  readonly parentUuid?: string | null
  readonly timestamp?: string
  readonly cwd?: string
  readonly message?: { readonly id?: string; readonly role?: string; readonly content?: Content }
  /** Marks of a message that no person or model wrote. */
  readonly isMeta?: boolean
  readonly isCompactSummary?: boolean
  readonly isApiErrorMessage?: boolean
  /** Of an answer: the request that it came from, and the session that sent that. A fork copies both. */
  readonly requestRef?: string
  readonly requestSessionId?: string
  readonly sessionId?: string
  /** Of the line that starts a forked subagent: it has that session's messages, up to that one. */
  readonly parentSessionId?: string
  readonly parentLastUuid?: string
  /** Of a message as it was sent. */
  readonly hash?: string
  /** Of a request: it has the first `keep` messages of the request `base`, and then those in `tail`. */
  readonly id?: string
  readonly base?: string
  readonly keep?: number
  readonly tail?: ReadonlyArray<string>
  /** The names of the parameters that were sent, and are not recorded. */
  readonly withheld?: ReadonlyArray<string>
  readonly thread?: { readonly type: string }
  readonly params?: { readonly context_management?: { readonly edits?: ReadonlyArray<{ readonly type: string }> } }
}

export const blocksIn = (content: Content = []): ReadonlyArray<Block> =>
  typeof content === "string" ? [{ type: "text", text: content }] : content

export const textOf = (content: Content | undefined): string =>
  blocksIn(content)
    .flatMap(({ text }) => text ?? [])
    .join("\n")
