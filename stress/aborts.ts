/** Each kind of call, aborted at each step of its fiber in turn. It is then whole or absent, and holds nothing up. */
import * as Effect from "effect/Effect"
import * as Scheduler from "effect/Scheduler"
import assert from "node:assert/strict"
import { isDeepStrictEqual } from "node:util"
import { editTool, readTool, undoTool, writeTool } from "../src/tools/index.ts"
import { openBelay } from "../test/support/belay.ts"
import { contentsOf, count, dice, finding, type Options, type Part } from "./support.ts"
import { attempt, expectHealthy, FILES, prepare } from "./trial.ts"

/** Makes the fiber wait at its `step`th operation, and aborts the call meanwhile. */
class Tripwire extends Scheduler.MixedScheduler {
  readonly controller = new AbortController()
  #left: number

  constructor(step: number) {
    super()
    this.#left = step
  }

  override shouldYield(fiber): boolean {
    if (this.#left-- !== 0) return super.shouldYield(fiber)
    queueMicrotask(() => this.controller.abort())
    return true
  }
}

/** Each gives the call, and the files before and after it. */
const CALLS = {
  read: async (_agent, { before }) => ({ call: readTool.call({ file_path: "a.txt" }), before, after: before }),
  edit: async (_agent, { args, before, after }) => ({
    call: editTool.call({ ...args, edits: args.edits.slice(2) }),
    before,
    after: { ...before, "b.txt": after["b.txt"] },
  }),
  "multi-file edit": async (_agent, { args, before, after }) => ({ call: editTool.call(args), before, after }),
  write: async (_agent, { before, after }) => ({
    call: writeTool.call({ file_path: "b.txt", content: after["b.txt"] }),
    before,
    after: { ...before, "b.txt": after["b.txt"] },
  }),
  undo: async (agent, edit, root) => {
    await attempt(agent, root, edit, ["made"])
    return { call: undoTool.call({ file_path: "b.txt" }), before: edit.after, after: edit.before }
  },
}

const abortAtEachStep = async (kind: keyof typeof CALLS, { seed, scale }: Options): Promise<string> => {
  const belay = openBelay(FILES)
  const stride = Math.ceil(1 / scale)
  let [aborted, finished] = [0, 0]
  try {
    for (let step = dice(seed)(stride); ; step += stride, aborted++) {
      const agent = belay.agent(`agent ${step}`)
      const edit = await prepare(agent, belay.root)
      // A read has most to do when the file has changed.
      if (kind === "read") belay.put("a.txt", (edit.before["a.txt"] = FILES["a.txt"].replace("one", "uno")))
      const { call, before, after } = await CALLS[kind](agent, edit, belay.root)
      const tripwire = new Tripwire(step)
      const { signal } = tripwire.controller
      await agent.run(Effect.provideService(call, Scheduler.Scheduler, tripwire), { signal }).catch((cause) => {
        if (!signal.aborted) throw cause
      })
      const left = contentsOf(belay.root)
      if (!isDeepStrictEqual(left, before)) assert.deepEqual(left, after, `Aborted at step ${step}`)
      finished += Number(signal.aborted && !isDeepStrictEqual(left, before))
      if (!isDeepStrictEqual(left, edit.before)) {
        const undo = await agent.call("undo_last_edit", { file_path: "b.txt" })
        assert.deepEqual(contentsOf(belay.root), edit.before, `Aborted at step ${step}: ${undo.text}`)
      }
      await expectHealthy(agent, belay.root)
      belay.put("a.txt", FILES["a.txt"])
      if (!signal.aborted) return `${count(aborted)} steps; ${count(finished)} had begun to write, and finished`
    }
  } finally {
    await belay[Symbol.asyncDispose]()
  }
}

export const aborts: Part = (options) =>
  Promise.all(Object.keys(CALLS).map((kind) => finding(`Abort of ${kind}`, () => abortAtEachStep(kind, options))))
