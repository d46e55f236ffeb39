/** What an agent must still be able to rely on while something under Belay is broken, and once it is mended. */
import assert from "node:assert/strict"
import { createBelay } from "../adapters/promise/index.ts"
import { anchorOf, rowsOf } from "../test/support/belay.ts"
import { contentsOf, type Place, UNSHOWN_ANCHOR } from "./support.ts"

export const FILES = { "a.txt": "\ufeffone\r\n}\r\ntwo\r\n}", "b.txt": "one\n}\ntwo\n}\n" }

export const withAgent = async <A>(place: Place, use: (agent, belay) => Promise<A>): Promise<A> => {
  const belay = await createBelay(place)
  try {
    return await use(belay.agent("main"), belay)
  } finally {
    await belay.close()
  }
}

/** An edit of the second `}` in both files, from reads made now. `filler` is added to the second file. */
export const prepare = async (agent, root: string, filler = "") => {
  const before = contentsOf(root)
  const edits: Array<Array<string>> = []
  for (const file_path of Object.keys(FILES)) {
    const read = await agent.call("read", { file_path })
    assert(!read.isError && read.text.includes("two"), `The file cannot be read: ${read.text}`)
    const anchor = rowsOf(read.text).length > 0 ? anchorOf(read, "}", 1) : UNSHOWN_ANCHOR
    edits.push(["file", file_path], ["before", anchor, file_path === "b.txt" ? `new${filler}` : "new"])
  }
  const after = {
    ...before,
    "a.txt": before["a.txt"]!.replace(/}$/, "new\r\n}"),
    "b.txt": before["b.txt"]!.replace(/}\n$/, `new${filler}\n}\n`),
  }
  return { args: { file_path: "a.txt", edits }, before, after }
}

/** The edit is made exactly, or refused with one of `codes` and nothing lost. Gives the code, or "made". */
export const attempt = async (agent, root: string, { args, before, after }, codes: Array<string>): Promise<string> => {
  const { isError, text, value } = await agent.call("edit", args)
  const outcome = isError ? value.code : "made"
  assert(codes.includes(outcome), `Expected ${codes.join(" or ")}, but got: ${text.slice(0, 500)}`)
  assert.deepEqual(contentsOf(root), isError ? before : after)
  return outcome
}

export const expectHealthy = async (agent, root: string): Promise<void> => {
  const edit = await prepare(agent, root)
  await attempt(agent, root, edit, ["made"])
  const undo = await agent.call("undo_last_edit", { file_path: "b.txt" })
  assert.deepEqual(contentsOf(root), edit.before, undo.text)
}
