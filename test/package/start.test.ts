import { expect, it } from "vitest"
import { folderWith } from "../files/support.ts"
import { PROJECT } from "../support/dshProcess.ts"
import { succeed } from "./support.ts"

// The script is run without npm's set-up step, which could reinstall what other tests are using.
const start = (args, env) => succeed(PROJECT, "node", ["scripts/start.ts", ...args], env)

it("npm start opens with the map, and shows an edit, a refusal, its retry, undo and the cache", async () => {
  const output = await start([])
  const calls = output.match(/(?<=^> )\w+/gm).join(" ")
  expect(calls).toBe("reading_map read edit edit edit undo_last_edit read read readcache")
  expect(output).toMatch(/\[E_RANGE_STALE\][^]*byte for byte[^]*still valid[^]*"hitRatio"/)
})

it("npm start -- map DIR finds DIR from where npm was run", async () => {
  const env = { INIT_CWD: folderWith({ "app/main.py": "def greet(): pass\n" }), BELAY_HOME: folderWith() }
  expect(JSON.parse(await start(["map", "app", "--json"], env)).files).toMatchObject([{ path: "main.py" }])
})
