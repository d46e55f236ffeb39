import { expect } from "vitest"
import { anchorOf, call, opencode, startClient, test } from "./support/index.ts"

const formatter = { none: { command: ["true"], extensions: [".txt"] } }

test.for([
  ["Belay writes", {}],
  ["opencode writes", { formatter }],
] as const)(
  "opencode's screen asks with the diff of an edit by anchors, and draws it after (%s)",
  async ([, settings]) => {
    const client = await startClient(opencode, { "a.txt": "apple\nbanana\n" })
    client.configure({ plugin: [client.belayPackage], snapshot: false, permission: { edit: "ask" }, ...settings })
    const screen = client.open(
      [
        call("read", { filePath: "a.txt" }),
        ({ last }) =>
          call("edit", { filePath: "a.txt", edits: [["in", anchorOf(last, "banana"), "banana", "cherry"]] }),
        "Finished",
      ],
      ["--prompt", "go"],
    )
    const diff = /2 - +banana[^]*2 \+ +cherry/
    await screen.shows(/Permission required/)
    await screen.shows(diff)
    expect(client.read("a.txt")).toBe("apple\nbanana\n")
    await screen.type("\r")
    await screen.shows(/Edit a\.txt[^]*2 - +banana[^]*2 \+ +cherry[^]*Finished/)
    expect(client.read("a.txt")).toBe("apple\ncherry\n")
  },
)
