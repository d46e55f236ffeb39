import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { Caller } from "../../src/ports/Caller.ts"
import { Files } from "../../src/ports/Files.ts"
import { Outlines, ReadingMap } from "../../src/layers/standalone.ts"
import * as NodeSettings from "../../src/platform/node/NodeSettings.ts"
import { readingMapTool } from "../../src/tools/readingMap.ts"
import { openBelay } from "../support/belay.ts"
import { git } from "../support/system.ts"

export { git }

export const pathsOf = ({ value }) => value.files.map(({ path }) => path)

export const fileOf = ({ value }, path) => value.files.find((file) => file.path === path)

export const functions = (count, name = "work") =>
  Array.from({ length: count }, (_, index) => `export function ${name}${index}() {\n  return ${index}\n}\n`).join("")

export const many = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)))

/** A workspace to map. Use with `await using`. */
export const openMap = (files = {}, options = {}) => {
  const belay = openBelay(files, options)
  return {
    ...belay,
    map: (args = {}) => belay.call("reading_map", { path: ".", ...args }),
    commit: (subject = "Start") => {
      git(belay.root, "init", "-q")
      git(belay.root, "add", "-A")
      git(belay.root, "commit", "-q", "--allow-empty", "-m", subject)
    },
  }
}

/** One map by a service of its own, over any `Files`. */
export const mapOnce = async (files, args = {}, limits = {}) => {
  const home = mkdtempSync(join(tmpdir(), "belay-"))
  const layer = Layer.provide(ReadingMap.layerWithin(limits), [Outlines.layer, NodeSettings.layer({ home })])
  const call = readingMapTool.call({ path: ".", ...args })
  return Effect.runPromise(
    call.pipe(
      Effect.provideService(Files, files),
      Effect.provideService(Caller, { agent: "a", root: "/" }),
      Effect.provide(layer),
    ),
  ).finally(() => rmSync(home, { recursive: true }))
}

export const withoutGit = async (run) => {
  const { PATH } = process.env
  process.env.PATH = join(tmpdir(), "no-programs-here")
  try {
    return await run()
  } finally {
    process.env.PATH = PATH
  }
}

/** Makes the map go through `Files`, and notes what it reads. */
export const asRemote = (reads = []) => ({
  wrap: (files) => ({
    ...files,
    local: false,
    read: (file, maxBytes) => {
      // One byte is asked for to learn whether a file may be read.
      if (maxBytes > 1) reads.push(file.path)
      return files.read(file, maxBytes)
    },
  }),
})
