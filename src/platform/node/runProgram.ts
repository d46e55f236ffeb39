/** Runs a program with Effect's child processes. Import it on first use, so that start-up does not wait for them. */
import * as NodeChildProcessSpawner from "@effect/platform-node/NodeChildProcessSpawner"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as NodePath from "@effect/platform-node/NodePath"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ChildProcess from "effect/process/ChildProcess"
import * as Stream from "effect/Stream"
import { asBuffer } from "../../text/Document.ts"

const spawner = Layer.provide(NodeChildProcessSpawner.layer, [NodeFileSystem.layer, NodePath.layer])

/** `take` gets each piece of the output and says whether it wants more. If not, the program is ended and has no status. */
export const runProgram = Effect.fnUntraced(
  function* (
    program: string,
    args: ReadonlyArray<string>,
    options: Pick<ChildProcess.CommandOptions, "cwd" | "env">,
    take: (piece: Buffer) => boolean,
  ) {
    // In the host's process group, so that Ctrl-C ends it too.
    const child = yield* ChildProcess.make(program, args, { ...options, stdin: "ignore", detached: false })
    let [wantsMore, errors] = [true, ""]
    const output = Stream.runForEachWhile(child.stdout, (piece) => Effect.succeed((wantsMore = take(asBuffer(piece)))))
    yield* Effect.all(
      [
        Effect.tap(output, () => (wantsMore ? Effect.void : child.kill())),
        Effect.map(Stream.mkString(Stream.decodeText(child.stderr)), (text) => (errors = text)),
      ],
      { concurrency: 2 },
    )
    const exit = wantsMore ? yield* child.exitStatus : undefined
    return { status: exit?._tag === "Exited" ? Number(exit.code) : exit?.signal, errors }
  },
  Effect.scoped,
  Effect.provide(spawner),
)
