/** Runs the real tools over a scratch copy of Belay's own source, printing each call and its result. */
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { print } from "../adapters/cli/terminal.ts"
import { type Agent, createBelay } from "../adapters/promise/index.ts"
import { anchorText } from "../src/hashline/anchors/anchors.ts"
import { rowsIn } from "../src/hashline/anchors/rows.ts"

const COPIED = ["src", "adapters", "package.json", "README.md"]
const file_path = "src/platform/node/locks/FileLocks.ts"

const heading = (text: string): void => print(`\n== ${text}\n`, (line, paint) => paint("bold", line))

const anchorOf = (result: string, start: string): string => {
  const row = rowsIn(result).findLast(({ text }) => text.startsWith(start))
  if (!row) throw new Error(`No row starts with "${start}".`)
  return anchorText(row.anchor)
}

const demonstrate = async (agent: Agent, root: string): Promise<void> => {
  const call = async (name: string, args: object, { refused = false } = {}): Promise<string> => {
    print(`> ${name} ${JSON.stringify(args)}`, (line, paint) => paint("cyan", line))
    const { text, isError } = await agent.call(name, args)
    print(text)
    if (isError !== refused) throw new Error(`${name} should ${refused ? "" : "not "}have been refused.`)
    return text
  }
  const replace = (anchor: string, text: string): object => ({ file_path, edits: [[anchor, anchor, text]] })
  const onDisk = (): string => readFileSync(join(root, file_path), "utf8")

  heading("Map the repository")
  await call("reading_map", { path: ".", max_files: 12, max_tokens: 900 })

  heading("Read: each line gets an anchor")
  const read = await call("read", { file_path, offset: 12, limit: 6 })

  heading("Edit by anchor, without retyping the old line")
  await call("edit", replace(anchorOf(read, "const WAIT_MS"), "const WAIT_MS = 60_000"))

  heading("An outside change: somebody adds a first line and sets POLL_MS to 9")
  const theirs = `// Reviewed.\n${onDisk().replace(/POLL_MS = \d+/, "POLL_MS = 9")}`
  writeFileSync(join(root, file_path), theirs)

  heading("An edit of the line that they changed is refused, with the line as it is now")
  const refusal = await call("edit", replace(anchorOf(read, "const POLL_MS"), "const POLL_MS = 2"), { refused: true })

  heading("The retry needs no read")
  await call("edit", replace(anchorOf(refusal, "const POLL_MS"), "const POLL_MS = 2"))

  heading("Undo")
  await call("undo_last_edit", { file_path })
  if (onDisk() !== theirs) throw new Error("Undo should have restored every byte.")
  print("The file is again byte for byte as they left it.")

  heading("Read a file twice: the second comes from the cache, and leaves out what the model still has")
  const window = { file_path: "src/platform/node/files/nodeErrors.ts", limit: 24 }
  await call("read", window)
  await call("read", window)

  heading("Cache statistics")
  await call("readcache", { action: "stats" })
}

const scratch = mkdtempSync(join(tmpdir(), "belay-demonstration-"))
try {
  const root = join(scratch, "belay")
  for (const path of COPIED) cpSync(path, join(root, path), { recursive: true })
  const belay = await createBelay({ root, home: join(scratch, "home"), reportsCompaction: true })
  await demonstrate(belay.agent("demonstration"), root).finally(belay.close)
  print("\nNext: npm start -- map DIR, npm start -- --help, or npm run dsh for DSH's web UI with Belay in it.")
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
