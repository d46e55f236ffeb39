import { spawn } from "node:child_process"
import { subscribe, unsubscribe } from "node:diagnostics_channel"
import { once } from "node:events"
import { expect, it, onTestFinished, vi } from "vitest"
import { isRunning } from "../../src/platform/node/locks/processes.ts"
import { openOutlines } from "../syntax/support.ts"

const ends = (pid) => vi.waitFor(() => expect(isRunning(pid)).toBe(false), 60_000)

it("the parser's process starts again after a crash, and ends when its layer does", async () => {
  const children = []
  const note = ({ process: child }) => children.push(child)
  subscribe("child_process", note)
  onTestFinished(() => void unsubscribe("child_process", note))
  const { definitions, close } = openOutlines()
  const names = async (text) => (await definitions("a.py", text))?.map(({ name }) => name)
  expect(await names("a = 1")).toEqual(["a"])
  process.kill(children[0].pid)
  await once(children[0], "exit")
  expect(await names("名 = 1")).toEqual(["名"])
  await close()
  await ends(children[1].pid)
})

it("the parser's process ends when its host is killed", async () => {
  const program = `
    import { subscribe } from "node:diagnostics_channel"
    import { ParserProcess } from ${JSON.stringify(import.meta.resolve("../../src/platform/node/ParserProcess.ts"))}
    let parser
    subscribe("child_process", ({ process }) => (parser = process))
    await new ParserProcess().ask({ question: "definitions", grammar: "go", path: "a.go", text: "" }, new AbortController().signal)
    console.log(String(parser.pid))
    setInterval(() => {}, 1000)`
  const host = spawn(process.execPath, ["--input-type=module", "-e", program])
  const parser = Number(await once(host.stdout, "data"))
  expect(isRunning(parser)).toBe(true)
  host.kill()
  await ends(parser)
})
