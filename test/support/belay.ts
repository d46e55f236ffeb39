/** The real tools over real files and a real store, with no adapter in between. */
import * as Effect from "effect/Effect"
import * as Logger from "effect/Logger"
import * as ManagedRuntime from "effect/ManagedRuntime"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { Caller } from "../../src/ports/Caller.ts"
import { Files } from "../../src/ports/Files.ts"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { runtimeStoreFile } from "../../src/platform/sqlite/RuntimeStore.ts"
import { DEFAULTS } from "../../src/settings/settingValues.ts"
import { fileTools } from "../../src/tools/index.ts"
import { layer } from "../../src/layers/index.ts"

const TOOLS = new Map(fileTools(DEFAULTS).map((tool) => [tool.name, tool]))

/** The rows in a result, found without Belay's own parser. */
export const rowsOf = (text) =>
  text.split("\n").flatMap((line) => {
    const match = /^(?:\d+: |[+ ]?)([A-Za-z0-9]{3,4})│([^]*)$/.exec(line)
    return match ? [{ anchor: match[1], text: match[2] }] : []
  })

export const anchorsOf = (result) => rowsOf(result.text).map((row) => row.anchor)

/** The anchor of the `nth` row with this text. */
export const anchorOf = (result, text, nth = 0) => {
  const row = rowsOf(result.text).filter((candidate) => candidate.text === text)[nth]
  if (!row) throw new Error(`No row ${JSON.stringify(text)} in:\n${result.text}`)
  return row.anchor
}

export const numbered = (count, label = "line") =>
  Array.from({ length: count }, (_, index) => `${label} ${index + 1}\n`).join("")

/** As in the adapters, where the hosts that give these keep their agents in one process. */
export const lifetimeOf = (caller) => (caller.transcript || caller.family ? "resident" : "roaming")

/** Use with `await using`. `wrap` may swap methods of the real `Files`, to inject a fault. */
export const openBelay = (initial = {}, { config = {}, wrap = (files) => files } = {}) => {
  const base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "belay-")))
  const [root, home] = [join(base, "workspace"), join(base, "home")]
  const put = (path, content) => {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true })
    fs.writeFileSync(join(root, path), content)
  }
  fs.mkdirSync(root)
  for (const [path, content] of Object.entries(initial)) put(path, content)
  const files = wrap(NodeFiles.make({ roots: [root] }))
  let runtime = ManagedRuntime.make(layer({ home, config }))

  const agent = (name, caller = {}) => {
    const run = (effect, options = {}) =>
      runtime.runPromise(
        effect.pipe(
          Effect.provideService(Files, files),
          Effect.provideService(Caller, { agent: name, root, lifetime: lifetimeOf(caller), ...caller }),
          Effect.provide(Logger.layer([])),
        ),
        options,
      )
    const call = async (tool, args, options = {}) => {
      const result = await run(TOOLS.get(tool).call(args), options)
      caller.results?.push(result.text)
      return result
    }
    return {
      run,
      call,
      read: (file_path, rest = {}) => call("read", { file_path, ...rest }),
      edit: (file_path, ...edits) => call("edit", { file_path, edits }),
      write: (file_path, content) => call("write", { file_path, content }),
      undo: (file_path) => call("undo_last_edit", { file_path }),
    }
  }

  return {
    ...agent("main"),
    agent,
    root,
    home,
    store: runtimeStoreFile(home, config.store_dir ?? "central", root),
    put,
    bytes: (path) => fs.readFileSync(join(root, path)),
    text: (path) => fs.readFileSync(join(root, path), "utf8"),
    /** `meanwhile` runs while Belay is down. */
    restart: async (meanwhile = () => {}) => {
      await runtime.dispose()
      meanwhile()
      runtime = ManagedRuntime.make(layer({ home, config }))
    },
    [Symbol.asyncDispose]: async () => {
      await runtime.dispose()
      fs.rmSync(base, { recursive: true, force: true })
    },
  }
}

export type Workspace = ReturnType<typeof openBelay>
