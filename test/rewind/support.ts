import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { createBelay } from "../../adapters/promise/index.ts"
import { runShell } from "../support/system.ts"

/** Everything below `root`, read without Belay: a file's mode and bytes, a link's target, or "folder". */
export const treeOf = (root) => {
  const tree = {}
  const top = Buffer.from(root).toString("latin1")
  const visit = (folder) => {
    for (const name of fs.readdirSync(Buffer.from(`${top}/${folder}`, "latin1"), "latin1").sort()) {
      const path = folder + name
      const place = Buffer.from(`${top}/${path}`, "latin1")
      const stats = fs.lstatSync(place)
      if (stats.isSymbolicLink()) tree[path] = `-> ${fs.readlinkSync(place, "latin1")}`
      else if (stats.isFile()) tree[path] = `${(stats.mode & 0o777).toString(8)} ${fs.readFileSync(place, "latin1")}`
      else {
        tree[path] = "folder"
        visit(`${path}/`)
      }
    }
  }
  visit("")
  return tree
}

/** The Promise API on a real folder. Use with `await using`. */
export const openProject = async (initial = {}, config = {}) => {
  const base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "belay-rewind-")))
  const [root, home] = [join(base, "project"), join(base, "home")]
  const put = (path, content) => {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true })
    fs.writeFileSync(join(root, path), content)
  }
  fs.mkdirSync(root)
  for (const [path, content] of Object.entries(initial)) put(path, content)
  const opened = []
  /** Another Belay on the same folders, which shares nothing in memory with the first. */
  const open = async () => opened[opened.push(await createBelay({ root, home, config })) - 1]
  const belay = await open()
  const agent = belay.agent("main")
  return {
    base,
    root,
    home,
    belay,
    agent,
    open,
    put,
    text: (path) => fs.readFileSync(join(root, path), "utf8"),
    has: (path) => fs.existsSync(join(root, path)),
    tree: () => treeOf(root),
    shell: (command) => runShell(command, root),
    turn: async (work, by = agent) => {
      const { id } = await by.beginTurn("work")
      await work()
      await by.endTurn()
      return id
    },
    [Symbol.asyncDispose]: async () => {
      for (const each of opened) await each.close()
      fs.rmSync(base, { recursive: true, force: true })
    },
  }
}

export const replace = async (agent, file_path, old_string, new_string) => {
  await agent.read({ file_path })
  const outcome = await agent.edit({ file_path, old_string, new_string })
  if (outcome.isError) throw new Error(outcome.text)
}

export const LINES = "one\ntwo\nthree\nfour\nfive\nsix\nseven\n"
