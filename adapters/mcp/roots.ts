/** Finds the folders that the client offers, in the way that its revision of the protocol allows. */
import * as McpSchema from "effect/ai/McpSchema"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { homedir } from "node:os"
import { fileURLToPath } from "node:url"
import { describeCause } from "../../src/ports/Refusal.ts"
import { isFolder } from "../../src/platform/node/files/isFolder.ts"
import { realPath } from "../../src/platform/node/files/localPaths.ts"
import { pathWithin } from "../../src/text/pathWithin.ts"

export class NoRoots extends Schema.TaggedError<NoRoots>()("NoRoots", { why: Schema.String }) {
  readonly code = "E_NO_ROOTS"
  override get message(): string {
    return `Belay has no folder to work in: ${this.why}. Ask the user to start it with --root DIR.`
  }
}

export type Roots = readonly [workspace: string, ...others: Array<string>]

const ASK_FOR_ROOTS = { roots: { method: "roots/list" } } as const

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

const foldersIn = Effect.fnUntraced(function* (answer: Effect.Effect<unknown, unknown>) {
  const { roots } = yield* answer.pipe(
    Effect.timeout("10 seconds"),
    Effect.flatMap(decodeRoots),
    Effect.mapError((cause) => new NoRoots({ why: `the client's roots could not be used (${describeCause(cause)})` })),
  )
  const [first, ...others] = roots
  if (!first) return yield* currentFolder
  // The second root does not stand in for the first: relative paths would lead into another project.
  const workspace = Option.getOrUndefined(localPath(first.uri))
  if (workspace === undefined || !isFolder(workspace)) {
    return yield* new NoRoots({ why: `the client's first root, ${first.uri}, is not a folder on this machine` })
  }
  return [workspace, ...others.flatMap(({ uri }) => Option.toArray(localPath(uri)))] satisfies Roots
})

/**
 * Asked on each call, because the roots can change and `McpServer` does not pass that notice on. A stateless client
 * cannot be asked directly: it gets `InputRequired`, and repeats the call with its answer.
 */
export const clientRoots: Effect.Effect<Roots | McpSchema.InputRequired, NoRoots, McpSchema.McpRequestContext> =
  Effect.gen(function* () {
    const { clientCapabilities, inputResponses } = yield* McpSchema.McpRequestContext
    if (!clientCapabilities.roots) return yield* currentFolder
    const session = yield* Effect.serviceOption(McpSchema.McpServerClient)
    if (Option.isSome(session)) {
      return yield* foldersIn(Effect.scoped(Effect.flatMap(session.value.getClient, (client) => client.listRoots())))
    }
    if (inputResponses?.roots) return yield* foldersIn(Effect.succeed(inputResponses.roots))
    return new McpSchema.InputRequired({ inputRequests: ASK_FOR_ROOTS })
  })
