/** What it costs to rename a word throughout a repository in one call. Git's own search checks every file afterwards. */
import assert from "node:assert/strict"
import { execFileSync } from "node:child_process"
import { basename } from "node:path"
import { openBelay, type Workspace } from "../../test/support/belay.ts"
import { counts, printTable, tokensOf } from "./counting.ts"

const measure = async (
  belay: Workspace,
  repository: string,
  [old = "", name = ""]: Array<string>,
): Promise<Array<string>> => {
  const git = (...args: Array<string>): string =>
    execFileSync("git", ["-C", belay.root, ...args], { encoding: "utf8", maxBuffer: 2 ** 28 })
  git("clone", "--quiet", "--shared", repository, ".")
  const search = await belay.agent("searcher").call("grep", { pattern: `\\b${old}\\b` })
  const expected = git("grep", "-Iwc", "-F", old)
    .trim()
    .split("\n")
    .map((line) => line.split(/:(?=\d+$)/))

  const args = { file_path: ".", edits: [["every", old, name]] }
  const { text, isError } = await belay.call("edit", args)
  assert(!isError, text)
  const changed = git("diff", "--numstat")
    .trim()
    .split("\n")
    .map((line) => line.split("\t").slice(1).reverse())
  assert.deepEqual(changed, expected)
  await belay.undo(expected[0]![0]!)
  assert.equal(git("status", "--porcelain"), "")

  const lines = expected.reduce((sum, [, count]) => sum + Number(count), 0)
  const texts = [[JSON.stringify(args)], [text], [JSON.stringify(args), text], [search.text]]
  return [`${old} to ${name}`, `${lines}`, `${expected.length}`, ...texts.map((part) => counts(tokensOf(part)))]
}

/** `renames` are as `OLD=NEW`. */
export const benchRenames = async (repository: string, renames: ReadonlyArray<string>): Promise<void> => {
  const rows = [["Rename", "Lines", "Files", "Arguments", "Result", "The whole call", "A grep beforehand"]]
  for (const rename of renames) {
    const belay = openBelay()
    rows.push(await measure(belay, repository, rename.split("=")).finally(belay[Symbol.asyncDispose]))
  }
  printTable(`Renames in ${basename(repository)}`, rows)
}
