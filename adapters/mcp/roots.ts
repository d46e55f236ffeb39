/** Finds the folders that the client offers. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { homedir } from "node:os"
import { fileURLToPath } from "node:url"
import { describeCause } from "../../src/ports/Refusal.ts"
import { isFolder } from "../../src/platform/node/files/isFolder.ts"
import { realPath } from "../../src/platform/node/files/localPaths.ts"
import { pathWithin } from "../../src/text/pathWithin.ts"
import type { McpRequest } from "./request.ts"

export class NoRoots extends Schema.TaggedError<NoRoots>()("NoRoots", { why: Schema.String }) {
  readonly code = "E_NO_ROOTS"
  override get message(): string {
    return `Belay has no folder to work in: ${this.why}. Ask the user to start it with --root DIR.`
  }
}

export type Roots = readonly [workspace: string, ...others: Array<string>]

const decodeRoots = Schema.decodeUnknownEffect(
  Schema.Struct({ roots: Schema.Array(Schema.Struct({ uri: Schema.String })) }),
)

/** Desktop clients start a server in `/` or the home folder, which nobody meant to hand over. */
const currentFolder = Effect.suspend((): Effect.Effect<Roots, NoRoots> => {
  const folder = process.cwd()
  if (pathWithin(realPath(folder), realPath(homedir())) === undefined) return Effect.succeed([folder])
  return Effect.fail(new NoRoots({ why: `the client names none, and ${folder} holds the whole home folder` }))
})

const localPath = Option.liftThrowable((uri: string) => fileURLToPath(uri))

const unusable = (cause: unknown) =>
  new NoRoots({ why: `the client's roots could not be used (${describeCause(cause)})` })

/** Gives `undefined` if the client must be asked to repeat the call with its roots. */
export const clientRoots = Effect.fnUntraced(function* ({ listRoots }: McpRequest) {
  if (!listRoots) return yield* currentFolder
  const answer = yield* Effect.tryPromise({ try: listRoots, catch: unusable })
  if (answer === undefined) return undefined
  const { roots } = yield* Effect.mapError(decodeRoots(answer), unusable)
  const [first, ...others] = roots
  if (!first) return yield* currentFolder
  // The second root does not stand in for the first: relative paths would lead into another project.
  const workspace = Option.getOrUndefined(localPath(first.uri))
  if (workspace === undefined || !isFolder(workspace)) {
    return yield* new NoRoots({ why: `the client's first root, ${first.uri}, is not a folder on this machine` })
  }
  return [workspace, ...others.flatMap(({ uri }) => Option.toArray(localPath(uri)))] satisfies Roots
})
