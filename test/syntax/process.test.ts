import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import { expect, it, vi } from "vitest"
import { openOutlines } from "./support.ts"
import { skipOnWindows } from "../support/system.ts"

const processes = () => {
  skipOnWindows("Windows has no ps, and cannot suspend a process by a signal")
  return execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat=,command="], { encoding: "utf8" })
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state, ...command]) => !state?.startsWith("Z") && command.at(-1)?.endsWith("parser.ts"))
}

const parserOf = (host) => Number(processes().find(([, parent]) => Number(parent) === host)?.[0])

const ends = (pid) => vi.waitFor(() => expect(processes().map(([id]) => Number(id))).not.toContain(pid), 60_000)

const startHost = (program) => {
  const preamble = `
    import { ParserProcess } from ${JSON.stringify(import.meta.resolve("../../src/platform/node/ParserProcess.ts"))}
    const parser = new ParserProcess()
    const ask = (text, { signal } = new AbortController()) =>
      parser.ask({ question: "definitions", grammar: "go", path: "a.go", text }, signal)`
  return spawn(process.execPath, ["--input-type=module", "-e", `${preamble}\n${program}`])
}

it("loses only one answer to a crash or a hang, and ends when its layer does", async () => {
  const { definitions, close } = openOutlines()
  const names = async (text) => (await definitions("a.py", text))?.map(({ name }) => name)
  expect(await names("a = 1")).toEqual(["a"])
  for (const signal of ["SIGKILL", "SIGSTOP"]) {
    process.kill(parserOf(process.pid), signal)
    expect(await Promise.all([names("b = 1"), names("c = 1")])).toEqual([undefined, ["c"]])
  }
  const last = parserOf(process.pid)
  await close()
  await ends(last)
})

it("keeps its host alive while it waits, even behind an abandoned request, and no longer", async () => {
  const host = startHost(`
    const stop = new AbortController()
    ask("func a() {}", stop)
    await new Promise(setImmediate)
    stop.abort()
    console.log((await ask("func b() {}"))[0].name)`)
  const [[output], [code]] = await Promise.all([once(host.stdout, "data"), once(host, "exit")])
  expect([String(output), code]).toEqual(["b\n", 0])
})

it("ends when its host is killed in the middle of a request", async () => {
  const host = startHost(`await ask(""); ask("func a() {}\\n".repeat(100_000)); setTimeout(console.log, 50)`)
  await once(host.stdout, "data")
  const parser = parserOf(host.pid)
  expect(parser).toBeGreaterThan(0)
  host.kill("SIGKILL")
  await ends(parser)
})

it("says once that the parser cannot start", async () => {
  const host = startHost(`
    import * as Effect from "effect/Effect"
    import { layer } from ${JSON.stringify(import.meta.resolve("../../src/platform/node/ParserProcess.ts"))}
    import { Parser } from ${JSON.stringify(import.meta.resolve("../../src/ports/Parser.ts"))}
    process.execPath += ".missing"
    const parse = Parser.use(({ ask }) => ask({ question: "definitions", grammar: "go", path: "a.go", text: "" }))
    await Effect.runPromise(Effect.provide(Effect.andThen(parse, parse), layer))`)
  const output = (await Promise.all([host.stdout.toArray(), host.stderr.toArray()])).flat().join("")
  expect(output.match(/parser did not start.*ENOENT/g)).toHaveLength(1)
})
