import { fork } from "node:child_process"
import { once } from "node:events"
import { cpSync } from "node:fs"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { folderWith } from "../files/support.ts"
import { PROJECT } from "../support/dshProcess.ts"
import { packedTarball } from "../support/packedPlugin.ts"

it("the built parser has the grammars of Kotlin, Swift, Dart, Scala and Lua without the package that they came from", async () => {
  await packedTarball()
  const installed = folderWith()
  for (const path of ["dist", "node_modules/@vscode/tree-sitter-wasm"]) {
    cpSync(join(PROJECT, path), join(installed, path), { recursive: true })
  }
  const parser = fork(join(installed, "dist/parser.mjs"), { execArgv: ["--liftoff-only"], env: {} })
  onTestFinished(() => void parser.kill())
  for (const [grammar, source] of Object.entries({
    kotlin: "fun go() {}",
    swift: "func go() {}",
    dart: "void go() {}",
    scala: "def go() = 1",
    lua: "function go() end",
  })) {
    parser.send({ question: "overview", grammar, path: "a", source, forget: [], timeoutMs: 30_000 })
    const [{ answer }] = await once(parser, "message")
    expect(answer).toMatchObject([{ name: "go", kind: "function", line: 1 }])
  }
})
