import { countTokens } from "gpt-tokenizer/encoding/o200k_base"
import { afterAll, expect, it } from "vitest"
import { call, createHost } from "../support/dshHost.ts"
import { as, byLabel, contentOf, numbered, read, write } from "./steps.ts"

const host = createHost()
afterAll(host.dispose)

const LINE = "  const total = items.reduce((sum, { price, quantity }) => sum + price * quantity, 0)\n"

it("answers briefly, takes old_string with no read, and makes a refused write from its kept content", async () => {
  const mine = numbered(200, "mine")
  const { results, workspace } = await host.run({
    files: { "unread.txt": "one\nunseen\n", "part.txt": numbered(50) },
    script: [
      as("one", write("src/one.txt", LINE)),
      as("forty", write("src/forty.txt", LINE.repeat(40))),
      write("src/forty.txt", "anew\n"),
      call("edit", { file_path: "unread.txt", old_string: "one", new_string: "1" }),
      as("blind", write("unread.txt", "gone")),
      read("part.txt", { limit: 5 }),
      write("part.txt", mine),
      ({ results: sofar }) => write("part.txt", /content="(.+?)"/.exec(sofar.at(-1)!.text)![1]),
    ],
  })
  const said = byLabel(results)
  // DSH names the file by its whole path, and a scratch folder's random name is no ordinary one.
  const tokens = (text: string) => countTokens(text.replace(workspace, "/home/me/shop"))
  expect(tokens(said.one)).toBeLessThanOrEqual(45)
  expect(tokens(said.forty)).toBeLessThanOrEqual(90)
  expect(said.blind).toMatch(/^\[E_RANGE_UNSERVED\]/)
  const files = ["src/forty.txt", "unread.txt", "part.txt"].map((name) => contentOf(workspace, name))
  expect(files).toEqual(["anew\n", "1\nunseen\n", mine])
})
