/** The process that is killed. It runs the built package, which starts several times faster than the sources. */
import assert from "node:assert/strict"
import { contentsOf, dice, tell, times } from "./support.ts"

const BUILT = new URL("../dist/promise.mjs", import.meta.url).href

export const NAMES = ["a.txt", "b.txt", "c.txt"]
export const BLOCKS = 20
const BODY = times(BLOCKS, (block) => `block ${block}\r\n}\n`).join("")
export const FRESH = Object.fromEntries(NAMES.map((name) => [name, `start\n${BODY}`]))
export const KINDS = ["edit", "multi-file edit", "undo", "stash"]
const EDITED_BY = { edit: NAMES.slice(0, 1), "multi-file edit": NAMES, undo: [], stash: [] }

/** Even lives have a host that reports the conversation, whose ledger is saved only after each reply. */
export const agentOf = (belay, life: number, transcript: Array<string>) =>
  belay.agent(`life ${life}`, life % 2 === 0 ? { transcript: () => transcript } : {})

/** Works until it is killed, saying what it is about to do and what Belay then acknowledged. */
export const work = async ({ place, life, seed }) => {
  const { createBelay } = await import(BUILT)
  const [agent, roll] = [agentOf(await createBelay(place), life, []), dice(seed)]
  const [history, log] = [[contentsOf(place.root)], [] as Array<object>]
  const call = async (tool: string, args: object) => {
    const result = await agent.call(tool, args)
    assert(!result.isError, result.text)
    return result
  }
  for (let turn = 0; ; turn++) {
    const drawn = turn < KINDS.length ? KINDS[turn] : KINDS[roll(KINDS.length)]
    const kind = drawn === "undo" && history.length === 1 ? "edit" : drawn
    const files = { ...history.at(kind === "undo" ? -2 : -1)! }
    const edits: Array<Array<string>> = []
    for (const name of EDITED_BY[kind]) {
      const read = await call("read", { file_path: name })
      const [anchor] = read.value.rows.split("│")
      tell({ read: read.text })
      edits.push(["file", name], [anchor, anchor, `life ${life}, turn ${turn}`])
      files[name] = `life ${life}, turn ${turn}\n${BODY}`
    }
    if (kind === "stash") log.push({ type: "user", content: `Do ${turn}.` }, { type: "assistant", content: BODY })
    tell({ kind, files, warm: turn === KINDS.length })
    const point = kind === "stash" ? (await agent.stash(log)).id : undefined
    if (kind === "undo") {
      await call("undo_last_edit", { file_path: NAMES[0] })
      history.pop()
    } else if (kind !== "stash") {
      await call("edit", { file_path: NAMES[0], edits })
      history.push(files)
    }
    tell({ done: true, point })
  }
}
