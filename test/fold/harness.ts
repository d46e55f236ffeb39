/** A harness on the Promise API, with real files, that folds before each request. */
import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { createBelay } from "../../adapters/promise/index.ts"
import { writeFiles } from "../support/dshHost.ts"

export const handleIn = (stub) => /read\(file_path="([^"]+)"\)/.exec(stub)[1]

export const afterFirstLine = (text) => text.slice(text.indexOf("\n") + 1)

/** With `keepsStubs` it stores them, as DSH does. Without, it applies them to each request anew. */
export const openHarness = async (files = {}, { config = {}, keepsStubs = false } = {}) => {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "belay-fold-")))
  const root = writeFiles(join(base, "workspace"), { ".keep": "", ...files })
  const open = () => createBelay({ root, home: join(base, "home"), config, reportsCompaction: true })
  let belay = await open()
  let [id, options, calls] = ["main", {}, 0]
  /** Every text, compacted or not. */
  const log = []
  const agent = () => belay.agent(id, { ...options, transcript: () => log })

  const harness = {
    root,
    agent,
    events: [],
    /** What `fold` gave for each request. */
    foldings: [],
    /** Added to each message. */
    extra: {},
    put: (path, content) => writeFiles(root, { [path]: content }),
    add: (event) => {
      harness.events.push({ ...event, ...harness.extra })
      if (typeof event.content === "string") log.push(event.content)
      return harness.events.at(-1)
    },
    request: async (more = {}) => {
      const folding = await agent().fold(harness.events, { keepsStubs, ...more })
      if (keepsStubs) for (const { index } of folding.replacements) harness.events[index].folded = true
      harness.foldings.push(folding)
      return folding
    },
    /** One request that is answered with a call. A tool that is not Belay's gives `output`. */
    call: async (name, args, output?) => {
      await harness.request()
      const callId = `call-${++calls}`
      harness.add({ type: "assistant", content: [{ type: "tool-call", id: callId, name, arguments: args }] })
      const { text, isError } = output === undefined ? await agent().call(name, args) : { text: output, isError: false }
      harness.add({ type: "tool-result", callId, content: text, isError })
      return { callId, text, isError }
    },
    idle: async (requests) => {
      for (let made = 0; made < requests; made++) await harness.call("bash", { command: "true" }, "ok")
    },
    stubOf: ({ callId }) => harness.foldings.at(-1).replacements.find((stub) => stub.callId === callId)?.text,
    restart: async () => {
      await belay.close()
      belay = await open()
    },
    fork: async () => {
      options = { parent: id }
      id += "-fork"
      // A fork takes over its parent's anchors at its first call, and has none to pass on before that.
      await agent().read({ file_path: ".keep" })
    },
    /** Drops the first `count` events. */
    compact: (count) => {
      harness.events.splice(0, count)
      agent().compacted()
    },
    [Symbol.asyncDispose]: async () => {
      await belay.close()
      rmSync(base, { recursive: true, force: true })
    },
  }
  return harness
}
