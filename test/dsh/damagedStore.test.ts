import { globSync, rmSync, truncateSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { afterAll, beforeAll, expect, it } from "vitest"
import { workspaceName } from "../../src/platform/node/locations.ts"
import { call, createHost } from "../support/dshHost.ts"
import type { Web, WebSession } from "../support/dshWeb.ts"
import type { Result } from "../support/scriptedModel.ts"
import { anchorOf, contentOf, hasAnchoredEdit, program, read, replace, rowCount } from "./steps.ts"

const host = createHost()
afterAll(host.dispose)

const TWINS = "same\nsame\nsame\n"
const storeOf = ({ workspace }: WebSession) =>
  join(host.belayHome, "runtime", workspaceName(workspace), "hash-store.sqlite")
const builtInEdit = call("edit", { file_path: "a.txt", old_string: "same", new_string: "new", replace_all: true })

const DAMAGE = {
  deleted: (store: string) => rmSync(dirname(store), { recursive: true }),
  truncated: (store: string) => {
    for (const journal of globSync(`${store}-*`)) rmSync(journal)
    truncateSync(store, 100)
  },
  newer: (store: string) => {
    const database = new DatabaseSync(store)
    database.exec("pragma user_version = 999")
    database.close()
  },
  deletedUnderCode: (store: string) => DAMAGE.deleted(store),
  intact: () => {},
}

let web: Web
const before = {} as Record<keyof typeof DAMAGE, { session: WebSession; shown: Array<Result> }>

/** Each session has read its file; then DSH stops, its store is damaged, and DSH starts with a broken `config.yaml`. */
beforeAll(async () => {
  web = await host.startWeb()
  for (const name of Object.keys(DAMAGE)) {
    const inCode = name === "deletedUnderCode"
    const session = await web.newSession(host.workspace({ "a.txt": TWINS }), inCode ? "code" : undefined)
    // The program prints no row, so only the log of its inner call has them.
    const firstAnchor = program(`return (await tools.read({ file_path: "a.txt" })).rows.slice(0, 3)`)
    before[name] = { session, shown: (await session.turn([inCode ? firstAnchor : read("a.txt")])).results }
  }
  await web.stop()
  for (const [name, damage] of Object.entries(DAMAGE)) damage(storeOf(before[name].session))
  writeFileSync(join(host.belayHome, "config.yaml"), "hashline: [unclosed\n")
  web = await host.startWeb()
})

const resume = (name: keyof typeof DAMAGE) => {
  const { session, shown } = before[name]
  return { session: web.session(session.id, session.workspace), shown }
}

it("boots on a config.yaml that is not YAML, and says so", () => {
  expect(web.output.stderr).toMatch(/belay: .*config\.yaml was skipped/)
})

it.for(["deleted", "truncated"] as const)("refuses the anchors of a %s store, and gives new ones", async (name) => {
  const { session, shown } = resume(name)
  const old = anchorOf(shown, "same")
  const stale = call("edit", { file_path: "a.txt", edits: [[old, old, "wrong"]] })
  const { results } = await session.turn([stale, read("a.txt"), stale, replace("a.txt", "same", "last")])
  expect([results[0].text, results[2].text]).toEqual([expect.stringMatching(/^\[E_/), expect.stringMatching(/^\[E_/)])
  expect(rowCount(results[1].text)).toBe(3)
  expect(contentOf(session.workspace, "a.txt")).toBe("same\nsame\nlast\n")
})

it("reports a damaged store on stderr, never on stdout", async () => {
  await resume("truncated").session.turn()
  expect(web.output.stderr).toMatch(/^belay: The store .* was set aside/m)
  expect(web.output.stdout).not.toContain("set aside")
})

it("refuses an anchor that only a program was shown, once its store is gone", async () => {
  const { session, shown } = resume("deletedUnderCode")
  const old = JSON.stringify(shown[0].text)
  const { results } = await session.turn([
    program(`
      await tools.read({ file_path: "a.txt" })
      return tools.edit({ file_path: "a.txt", edits: [[${old}, ${old}, "wrong"]] }).catch((error) => error.message)`),
  ])
  expect(results[0].text).toMatch(/^\[E_/)
  expect(contentOf(session.workspace, "a.txt")).toBe(TWINS)
})

it("leaves the built-ins to a session whose store is from a newer Belay", async () => {
  const { session } = resume("newer")
  const { results, turns } = await session.turn([read("a.txt"), builtInEdit])
  expect(turns.some(hasAnchoredEdit)).toBe(false)
  expect(results[0].text).toContain("1: same")
  expect(web.output.stderr).toMatch(/belay: DSH's own read and edit stay in place\. .*newer Belay/)
  expect(contentOf(session.workspace, "a.txt")).toBe("new\nnew\nnew\n")
})

it("still reads while the store is locked, and edits by the same anchors afterwards", async () => {
  const { session, shown } = resume("intact")
  await session.turn()
  const other = new DatabaseSync(storeOf(session))
  other.exec("begin immediate")
  const locked = await session.turn([read("a.txt"), replace("a.txt", "same", "last", { shown })])
  other.close()
  expect(locked.results[0].text).toContain("same")
  expect(locked.results[1].text).toMatch(/^\[E_STORE\] .*locked/)
  expect(contentOf(session.workspace, "a.txt")).toBe(TWINS)
  await session.turn([replace("a.txt", "same", "last", { shown })])
  expect(contentOf(session.workspace, "a.txt")).toBe("same\nsame\nlast\n")
})

it("hands back to the built-ins when the store stops two edits in a row", async () => {
  const session = await web.newSession(host.workspace({ "a.txt": TWINS }))
  const { results: shown } = await session.turn([read("a.txt")])
  const other = new DatabaseSync(storeOf(session))
  other.exec("create trigger broken before insert on undo begin select raise(abort, 'disk trouble'); end")
  other.close()
  const edit = replace("a.txt", "same", "last", { shown })
  const { results, turns } = await session.turn([edit, edit, read("a.txt"), builtInEdit])
  expect(results[0].text).toMatch(/^\[E_STORE\] /)
  expect(turns.map(hasAnchoredEdit)).toEqual([true, true, false, false, false])
  expect(contentOf(session.workspace, "a.txt")).toBe("new\nnew\nnew\n")
  expect(web.output.stderr).toMatch(/stay in place\. .*disk trouble/)
})
