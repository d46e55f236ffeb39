import { expect, it } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import * as MemoryFiles from "../../src/platform/memory/MemoryFiles.ts"
import { folderWith } from "../files/support.ts"
import { mapOnce } from "./support.ts"

const RUST = `fn run() {}
#[test]
#[ignore]
fn runs() {}
#[cfg(test)]
mod checks {
    fn helper() {}
}
#[cfg(not(test))]
fn now() {}
`

const C_SHARP = `interface ILog
{
    void Write(int level)
#if MODERN
    {
        if (level > 1) Flush();
    }
#else
    ;
#endif
#if ASYNC
    void FlushAsync();
#else
    void Flush();
#endif
}
`

it.each([
  ["src/a.rs", RUST, "run:1 now:10"],
  ["tests/a.rs", RUST, "run:1 runs:4 checks:6 checks.helper:7 now:10"],
  ["a.ts", "export function tests() {}\n", "tests:1"],
  ["a.js", 'const Emitter = require("events").Emitter\nconst app = require("web")()\n', "app:2"],
  ["a.go", "package a\nvar _ Reader = File{}\nvar Limit = 1\n", "Limit:3"],
  ["a.h", "API result run(int a) { return go(a); }\n", "run:1"],
  ["a.cpp", "template <class T> void Stack<std::vector<T>>::push() {}\n", "Stack.push:1"],
  ["ILog.cs", C_SHARP, "ILog:1 ILog.Write:3 ILog.FlushAsync:12 ILog.Flush:14"],
])("a map shows what %s itself defines", async (path, text, expected) => {
  for (const saved of [text, `\uFEFF${text.trimEnd().replaceAll("\n", "\r\n")}`]) {
    const [{ definitions }] = (await mapOnce(MemoryFiles.make({ [path]: saved }))).value.files
    const inOrder = definitions.toSorted((a, b) => a.line - b.line)
    expect(inOrder.map(({ name, line }) => `${name}:${line}`).join(" ")).toBe(expected)
  }
})

it("reads a C# member by name though `#if` cuts through a declaration", async () => {
  await using belay = await createBelay({ root: folderWith({ "ILog.cs": C_SHARP }), home: folderWith() })
  const { value } = await belay.agent("main").read({ file_path: "ILog.cs", symbol: "ILog.Flush" })
  expect(value.rows).toMatch(/^\w{3}│ {4}void Flush\(\);$/)
})
