import { afterAll, describe, expect, it } from "vitest"
import { expectDefinitions, openOutlines } from "./support.ts"

const { definitions, overview, faults, close } = openOutlines()
afterAll(close)

const SAMPLES = [
  [
    "a.ts",
    "run() // not its comment\n/** Doc. */\n@sealed\nexport class A {\n  @bound\n  go() {\n    const inner = () => 1\n  }\n}\nexport const b = 1,\n  c = () => {}\n",
    "class A 2/4-9; method A.go 5/6-8; function A.go.inner 7/7-7; variable b 10/10-10; function c 11/11-11",
  ],
  [
    "a.tsx",
    "export default function () {\n  return <p>名</p>\n}\ntype T = 1\n",
    "function default 1/1-3; type T 4/4-4",
  ],
  [
    "a.js",
    "const fs = require('fs')\nA.prototype.go = function () {\n  go()\n}\nmodule.exports = function make() {}\n",
    "function A.go 2/2-4; function make 5/5-5",
  ],
  [
    "a.py",
    "LIMIT = 1\n\nclass A:\n    # Why.\n    @cached\n    async def go(\n        self,\n    ):\n        x = 1\n\n    class B:\n        pass\n",
    "variable LIMIT 1/1-1; class A 3/3-12; method A.go 4/6-9; class A.B 11/11-12",
  ],
  [
    "a.go",
    "package a\n\n// A is.\ntype A[T any] struct{}\n\nfunc (a *A[T]) Go() {\n\tvar x = 1\n}\n",
    "type A 3/4-4; method A.Go 6/6-8",
  ],
  [
    "a.rs",
    "/// Doc.\n#[derive(Debug)]\npub struct A;\nimpl<T> Run for A<T> {\n    fn go(&self) {\n        go();\n    }\n}\n",
    "struct A 1/3-3; impl A 4/4-8; method A.go 5/5-7",
  ],
  [
    "A.java",
    "class A {\n  /** Doc. */\n  @Override\n  void go() {\n    go();\n  }\n}\n",
    "class A 1/1-7; method A.go 2/4-6",
  ],
  [
    "a.c",
    "typedef struct { int a; } A;\n/* Doc. */\nstatic char *\ngo(struct stat *s)\n{\n  return 0;\n}\n",
    "type A 1/1-1; function go 2/4-7",
  ],
  [
    "a.cpp",
    "namespace n {\ntemplate <class T>\nvoid A<T>::go() {\n  Lock guard(mutex);\n}\n}\n",
    "namespace n 1/1-6; function n.A.go 2/3-5",
  ],
  [
    "A.cs",
    "namespace N;\nclass A\n{\n    [Pure]\n    int Go()\n    {\n        return 1;\n    }\n}\n",
    "class A 2/2-9; method A.Go 4/5-8",
  ],
  [
    "a.rb",
    "module M\n  class A\n    # Doc.\n    def self.go\n      1\n    end\n  end\nend\n",
    "module M 1/1-8; class M.A 2/2-7; method M.A.go 3/4-6",
  ],
  [
    "a.php",
    "<?php\nclass A\n{\n    #[Pure]\n    public function go()\n    {\n        go();\n    }\n}\n",
    "class A 2/2-9; method A.go 4/5-8",
  ],
]

describe("definitions", () => {
  it.each(SAMPLES)("of %s have qualified names and exact lines, however the file was saved", (path, text, expected) =>
    expectDefinitions({ definitions, overview }, path, text, expected),
  )

  it("are unknown without a grammar", async () => {
    expect([await definitions("a.zig", "fn a() void {}"), await definitions("ts", "function a() {}")]).toEqual([
      undefined,
      undefined,
    ])
  })
})

describe("faults", () => {
  it.each(SAMPLES.filter(([path]) => !/\.c(pp)?$/.test(path)))(
    "are found in %s once a closing line is lost",
    async (path, text) => {
      expect(await faults(path, text)).toEqual([])
      expect(await faults(path, text.replace(/^ *(\}|end|\):)\n/m, ""))).not.toEqual([])
      expect(await faults(path, text)).toEqual([])
    },
  )

  it.each([
    ["a.ts", "a()\nconst b = { c: 1 d: 2 }\n", 2],
    ["a.py", "def a():\n    b()\n      c()\n", 3],
    ["a.py", "def a():\nb()\n", 2],
    ["a.go", "package a\nvar b = new(1\n", 2],
    ["A.cs", "class A {\n  void B() { int c = 1\n  }\n}\n", 2],
  ])("name the line in %s: %j", async (path, text, line) => {
    expect((await faults(path, text))[0].line).toBe(line)
  })

  it.each([
    ["a.ts", 'enum A { B }\nexport type * from "a"\ntype C<in out T> = import("c").D<T>[]'],
    ["a.tsx", 'const a = <a href="?b=1&c=2">R&D</a>'],
    ["a.js", "// @flow\nfunction a(b: string) {}"],
    ["a.py", "def a[T=int](): pass"],
    ["a.py", "if a: b; \\\n  c\nelse:\n    # Why.\n\n    d = (1,\n2); e\n  # Odd.\n    f\n"],
    ["a.go", "package a\nvar b = new(42)\n"],
    ["a.rs", 'unsafe extern "C" { pub safe fn a(); }'],
    ["A.java", "class A { A() { check(); super(); } }"],
    ["A.cs", "class A { void B(params IEnumerable<C> d) { d ??= []; } }"],
    ["a.c", "EXPORT int API a(void) { FOR_EACH(b) { } }"],
  ])("are not claimed for valid code that the grammar rejects, in %s: %j", async (path, text) => {
    expect((await faults(path, text)) ?? []).toEqual([])
  })
})
