import { expect, it } from "vitest"
import { mentionsIn } from "../../src/hashline/anchors/rows.ts"
import { anchorText } from "../../src/hashline/anchors/anchors.ts"
import { LINES, openProject } from "../rewind/support.ts"

it.each([false, true])("a fork keeps its anchors through forks that made no call (transcript: %s)", async (has) => {
  await using project = await openProject({ a: LINES })
  const { text } = await project.agent.call("read", { file_path: "a" })
  const anchor = anchorText([...mentionsIn(text)][0].anchor)
  const options = has ? { transcript: () => [text] } : {}
  project.belay.agent("second", { ...options, parent: "main" })
  project.belay.agent("third", { ...options, parent: "second" })
  const last = project.belay.agent("last", { ...options, parent: "third" })
  const outcome = await last.call("edit", { file_path: "a", edits: [[anchor, anchor, "first"]] })
  expect(project.text("a"), outcome.text).toBe(LINES.replace("one", "first"))
})
