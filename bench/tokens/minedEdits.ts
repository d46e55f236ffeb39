/** The arguments that each tool needs for the edits in a repository's history, each checked byte for byte. */
import { execFileSync } from "node:child_process"
import { rmSync } from "node:fs"
import { anchorsOf, type Workspace } from "../../test/support/belay.ts"
import { counts, percent, printTable, tokensOf } from "./counting.ts"
import type { OhMyPi } from "./ohMyPi.ts"
import { anchoredEdit, hunksBetween, linesOf, stringEdits, type StringEdit, textOf } from "./spellings.ts"

const MAX_FILES_A_COMMIT = 10
const MAX_FILE_CHARS = 200_000

/** Lock files and the like are written by programs, not by an agent's edits. */
const GENERATED = /(^|\/)([^/]*[-.]lock(\.\w+)?|go\.sum)$|\.(snap|svg|min\.js)$/

const isPlain = (text: string): boolean =>
  text.endsWith("\n") && text.length < MAX_FILE_CHARS && !/[\0\r\ufeff\ufffd]|[^\n]{2001}/.test(text)

const changedFiles = function* (repository: string, commits: number) {
  const git = (...args: Array<string>): string =>
    execFileSync("git", ["-C", repository, ...args], {
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      stdio: ["ignore", "pipe", "ignore"],
    })
  const log = git("log", `-${commits}`, "--no-merges", "--no-renames", "--no-abbrev", "--raw", "--format=%x00")
  for (const commit of log.split("\0")) {
    const files = [...commit.matchAll(/^:100\d+ 100\d+ (\w+) (\w+) M\t([^"].*)$/gm)]
    for (const [, old = "", now = "", path = ""] of files.length > MAX_FILES_A_COMMIT ? [] : files) {
      if (GENERATED.test(path) || old === now) continue
      const [before, after] = [git("cat-file", "blob", old), git("cat-file", "blob", now)]
      if (isPlain(before) && isPlain(after)) yield { path, before, after }
    }
  }
}

const applyStrings = (text: string, edits: ReadonlyArray<StringEdit>): string =>
  edits.reduce((now, { old_string, new_string }) => now.replace(old_string, () => new_string), text)

export const benchMinedEdits = async (
  belay: Workspace,
  repository: string,
  commits: number,
  peer: OhMyPi,
): Promise<void> => {
  const sent = { lines: [], words: [], batched: [], peer: [], belay: [], floor: [] } as Record<string, Array<string>>
  let [files, places, peerWrong] = [0, 0, 0]
  for (const { path, before, after } of changedFiles(repository, commits)) {
    const lines = linesOf(before)
    const hunks = hunksBetween(lines, linesOf(after))
    const agent = belay.agent(`${repository} ${files++}`)
    places += hunks.length
    rmSync(belay.root, { recursive: true })
    belay.put(path, before)
    const anchors: Array<string> = []
    while (anchors.length < lines.length)
      anchors.push(...anchorsOf(await agent.read(path, { offset: anchors.length + 1 })))
    const args = { file_path: path, edits: hunks.map((hunk) => anchoredEdit(lines, anchors, hunk)) }
    const result = await agent.call("edit", args)
    if (belay.text(path) !== after) throw new Error(`Belay did not reproduce ${path}: ${result.text}`)
    sent.belay!.push(JSON.stringify(args))

    for (const unit of ["lines", "words"] as const) {
      const edits = stringEdits(lines, hunks, unit)
      if (applyStrings(before, edits) !== after) throw new Error(`str_replace did not reproduce ${path}`)
      sent[unit]!.push(...edits.map((edit) => JSON.stringify({ file_path: path, ...edit })))
      if (unit === "lines") sent.batched!.push(JSON.stringify({ file_path: path, edits }))
    }
    const patched = await peer.edit(path, before, hunks)
    sent.peer!.push(patched.args)
    if (patched.text !== after) peerWrong++
    sent.floor!.push(...hunks.map((hunk) => JSON.stringify(textOf(hunk.lines))))
  }

  const ours = tokensOf(sent.belay!)
  const row = (name: string, texts: Array<string>): Array<string> => {
    const tokens = tokensOf(texts)
    return [name, counts(tokens), percent(ours, tokens)]
  }
  printTable(`Edits mined from ${repository}: ${places} places in ${files} files`, [
    ["Arguments", "Tokens", "Belay's share (target: 50% of DSH's)"],
    ["Belay, a call for each file", counts(ours), ""],
    row("DSH's `edit`, least unique lines", sent.lines!),
    row("DSH's `edit`, least unique words", sent.words!),
    row("str_replace with a call for each file, which DSH lacks", sent.batched!),
    row(`@oh-my-pi/hashline (${peerWrong} files refused or not byte for byte)`, sent.peer!),
    ["The new lines alone", counts(tokensOf(sent.floor!)), ""],
  ])
}
