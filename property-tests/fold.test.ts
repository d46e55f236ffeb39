/** Promise 11: folded text can be had again exactly, and is never taken for text that the model still has. */
import * as fc from "fast-check"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { numbered } from "../test/dsh/steps.ts"
import { afterFirstLine, handleIn, openHarness } from "../test/fold/harness.ts"
import { rowsOf } from "../test/support/belay.ts"
import { runs } from "./support.ts"

const LINES = 240
const FILES = { "a.txt": numbered(LINES, "a"), "b.txt": numbered(LINES, "b") }

const file = fc.constantFrom(...Object.keys(FILES))
const pick = fc.nat(10_000)
const step = (kind, fields = {}, weight = 1) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), ...fields }),
})
const steps = fc.array(
  fc.oneof(
    step("read", { file, offset: fc.constantFrom(1, 1, 30, 120), limit: fc.constantFrom(40, 100, 2000) }, 4),
    step("command", { output: fc.string({ unit: "binary", minLength: 1, maxLength: 20 }) }, 2),
    step("wait", { requests: fc.constantFrom(3, 12, 25) }, 4),
    step("recall", { pick }, 3),
    step("edit", { pick }, 2),
    step("changeOutside", { file, pick, removes: fc.boolean() }, 2),
    step("compact", { pick }),
    step("restart"),
    step("fork"),
  ),
  { minLength: 10, maxLength: 25 },
)

class Model {
  harness
  counts
  /** Every stub so far, with the text that it replaced. */
  stubs = new Map()
  /** The file that each read's text is of. */
  files = new Map()
  /** The stubs of the last request, by call. */
  inForce = new Map()
  changedOutside = new Set()
  changes = 0

  constructor(harness, counts) {
    Object.assign(this, { harness, counts })
  }

  linesOf = (name) => readFileSync(join(this.harness.root, name), "utf8").split("\n").slice(0, -1)

  /** A stub that came and went would cost the provider's cache each time. */
  async checkRequest() {
    const { replacements } = await this.harness.request()
    const stubs = new Map(replacements.map(({ callId, text }) => [callId, text]))
    for (const [callId, text] of this.inForce) expect(stubs.get(callId)).toBe(text)
    this.inForce = stubs
    for (const { index, text } of replacements) this.stubs.set(text, this.harness.events[index].content)
  }

  async read({ file: file_path, offset, limit }) {
    const held = this.harness.events.filter(({ type, callId }) => type === "tool-result" && !this.inForce.has(callId))
    const { text } = await this.harness.call("read", { file_path, offset, limit })
    this.files.set(text, file_path)
    const known = new Set([...held.map(({ content }) => content), text].flatMap(rowsOf).map((row) => row.text))
    const lines = this.linesOf(file_path).slice(offset - 1, offset - 1 + limit)
    expect(lines.filter((line) => !known.has(line))).toEqual([])
    if ([...this.stubs.values()].some((folded) => this.files.get(folded) === file_path)) this.counts.rereads++
  }

  command = ({ output }) => this.harness.call("bash", { command: "make" }, output.repeat(600))

  wait = ({ requests }) => this.harness.idle(requests)

  async recall({ pick }) {
    const [stub, original] = [...this.stubs][pick % this.stubs.size] ?? []
    if (!stub) return
    const { text } = await this.harness.call("read", { file_path: handleIn(stub) })
    expect(afterFirstLine(text)).toBe(original)
    this.counts.recalls++
    if (!this.files.has(original)) return
    const now = new Set(this.linesOf(this.files.get(original)))
    const gone = rowsOf(original).find((row) => !now.has(row.text))
    if (gone) expect(text.split("\n")[0]).toContain("Changed or gone since")
  }

  /** With an anchor from a folded read. */
  async edit({ pick }) {
    const reads = [...this.stubs.values()].filter((text) => this.files.has(text))
    const rows = reads.flatMap((text) => rowsOf(text).map((row) => ({ ...row, file_path: this.files.get(text) })))
    if (rows.length === 0) return
    const { anchor, text, file_path } = rows[pick % rows.length]
    const [before, edited] = [this.linesOf(file_path), `edit ${++this.changes}`]
    const { isError } = await this.harness.call("edit", { file_path, edits: [[anchor, anchor, edited]] })
    // Beside an outside change, a line may lose its anchor whether or not it was folded.
    if (!this.changedOutside.has(file_path)) expect(isError).toBe(!before.includes(text))
    expect(this.linesOf(file_path)).toEqual(before.map((line) => (line === text && !isError ? edited : line)))
    if (!isError) this.counts.edits++
  }

  changeOutside({ file, pick, removes }) {
    const lines = this.linesOf(file)
    this.changedOutside.add(file)
    lines.splice(pick % lines.length, 1, ...(removes ? [] : [`outside ${++this.changes}`]))
    this.harness.put(file, `${lines.join("\n")}\n`)
  }

  compact({ pick }) {
    // Events come in pairs, a call and its result.
    this.harness.compact(2 * ((pick % (this.harness.events.length / 4 + 1)) | 0))
    this.inForce.clear()
  }

  restart = () => this.harness.restart()

  fork = () => this.harness.fork()
}

it("folded text comes back exactly and is never held, through restarts, forks and compaction", async () => {
  const counts = { recalls: 0, rereads: 0, edits: 0 }
  const property = fc.asyncProperty(
    steps,
    fc.boolean(),
    fc.constantFrom(0.02, 0.3),
    async (script, keepsStubs, price) => {
      await using harness = await openHarness(FILES, { keepsStubs, config: { fold_cached_price: price } })
      const model = new Model(harness, counts)
      await model.read({ file: "a.txt", offset: 1, limit: LINES })
      await harness.idle(38)
      for (const next of script) {
        await model.checkRequest()
        await model[next.kind](next)
      }
    },
  )
  await fc.assert(property, runs(30))
  for (const count of Object.values(counts)) expect(count).toBeGreaterThan(10)
}, 120_000)
