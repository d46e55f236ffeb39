import { afterAll, expect, it } from "vitest"
import { call, createHost } from "../support/dshHost.ts"

const host = createHost()
afterAll(host.dispose)

it("shows its layer in --dump-config", async () => {
  expect(await host.dumpConfig()).toMatch(/# == dsh-belay\n- id: belay\n\s+name: dsh-belay/)
})

it("serves a headless task", async () => {
  const run = await host.run({ files: { "a.txt": "one\n" }, script: [call("read", { file_path: "a.txt" })] })
  expect(run.code).toBe(0)
  expect(run.stderr).not.toContain("belay:")
  expect(run.results[0].text).toContain("one")
})

it("serves a web session", async () => {
  const web = await host.startWeb()
  const session = await web.newSession(host.workspace({ "a.txt": "one\n" }))
  const { results } = await session.turn([call("read", { file_path: "a.txt" })])
  expect(results[0].text).toContain("one")
  expect(await session.command("/compact")).toBeDefined()
  await (await session.fork()).turn()
  await web.stop()
})
