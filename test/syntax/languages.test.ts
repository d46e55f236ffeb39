import { afterAll, expect, it } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import { folderWith } from "../files/support.ts"
import { expectDefinitions, openOutlines, placesOf } from "./support.ts"

const { definitions, overview, faults, close } = openOutlines()
afterAll(close)

const SAMPLES = [
  [
    "a.kt",
    `package a
/** Doc. */
@Keep
class A(val x: Int) {
  val size: Int
    get() = 1

  /** Doc. */
  constructor() : this(1)
  fun go() {
    val y = 1
  }
  companion object {
    fun make() = 1
  }
}
interface I {
  fun run()

  // Doc.
  fun stop()
}
enum class E { X }
object O
typealias T = Int
fun <T> List<T>.second() = 1
const val LIMIT = 1
`,
    "class A 2/4-16; property A.size 5/5-6; method A.constructor 8/9-9; method A.go 10/10-12; method A.make 14/14-14; interface I 17/17-22; method I.run 18/18-18; method I.stop 20/21-21; enum E 23/23-23; object O 24/24-24; type T 25/25-25; function second 26/26-26; variable LIMIT 27/27-27",
  ],
  [
    "a.swift",
    `/// Doc.
@objc
class A {
  var size = 1
  init() {}
  deinit {}
  subscript(i: Int) -> Int { 1 }
  func go() {
    let y = 1
  }
}
protocol P {
  var n: Int { get }
  func run()
}
extension A.B: P {}
struct S {}
typealias T = Int
let limit = 1
`,
    "class A 1/3-11; property A.size 4/4-4; method A.init 5/5-5; method A.deinit 6/6-6; method A.subscript 7/7-7; method A.go 8/8-10; interface P 12/12-15; property P.n 13/13-13; method P.run 14/14-14; extension A.B 16/16-16; struct S 17/17-17; type T 18/18-18; variable limit 19/19-19",
  ],
  [
    "a.dart",
    `/// Doc.
class A {
  A(this.x);
  A.named() {}
  const A.c();
  factory A.make() => A();
  factory A.r() = B;
  int get size => 1;
  set size(int v) {}
  void abs();
  bool operator ==(o) => true;
  @override
  void go() {
    void inner() {}
  }
}
mixin M {}
extension X on A {}
enum E { a }
typedef T = int;
typedef void F(int a);
const limit = 1;
var b = 1;
void main() {
}
`,
    "class A 1/2-16; method A.A 3/3-3; method A.named 4/4-4; method A.c 5/5-5; method A.make 6/6-6; method A.r 7/7-7; method A.size 8/8-8; method A.size 9/9-9; method A.abs 10/10-10; method A.== 11/11-11; method A.go 12/13-15; function A.go.inner 14/14-14; trait M 17/17-17; extension X 18/18-18; enum E 19/19-19; type T 20/20-20; type F 21/21-21; variable limit 22/22-22; variable b 23/23-23; function main 24/24-25",
  ],
  [
    "a.scala",
    `/** Doc. */
case class A(x: Int) {
  val size = 1
  def go(): Int = {
    val y = 1
  }
}
trait R:
  def run(): Unit

object O:
  def a =
    1

  // Doc.
  def b = 2

enum E { case X }
type T = Int
given g: Int = 1
package object p {}
`,
    "class A 1/2-7; property A.size 3/3-3; method A.go 4/4-6; trait R 8/8-9; method R.run 9/9-9; object O 11/11-16; method O.a 12/12-13; method O.b 15/16-16; enum E 18/18-18; type T 19/19-19; object g 20/20-20; object p 21/21-21",
  ],
  [
    "a.lua",
    `local M = {}
local r = require("r")
-- Doc.
function M.go() end
function M:run() end
local function a() end
M.b = function() end
local t = { c = function() end }
`,
    "variable M 1/1-1; function M.go 3/4-4; method M.run 5/5-5; function a 6/6-6; function M.b 7/7-7; variable t 8/8-8; function t.c 8/8-8",
  ],
  [
    "a.sh",
    `#!/bin/sh
go() {
  cat <<END
fake() {
}
END
}

# Doc.
function log::info {
  echo 名
} >&2
`,
    "function go 2/2-7; function log.info 9/10-12",
  ],
  [
    "a.vue",
    `<template>
  <p>function fake() {}</p>
</template>
<!-- <script>function old() {}</script> -->
<script>
export default defineComponent({
  methods: {
    go() {
      run()
    },
  },
})
</script>
<script setup lang="ts" generic="T extends A<B>">
// Doc.
const count = ref<T>(0)
</script>
<style>
p { color: red }
</style>
`,
    "method go 8/8-10; variable count 15/16-16",
  ],
  [
    "a.svelte",
    `<script module>export const a = 1</script>
<script lang="ts">
  let { b } = $props()
  function go(): void {
    run("<!--")
  }
</script>

{#if b}<p>it's</p>{/if}
`,
    "variable a 1/1-1; function go 4/4-6",
  ],
]

it.each(SAMPLES)(
  "the definitions of %s have qualified names and exact lines, however it was saved",
  async (path, text, expected) => {
    await expectDefinitions({ definitions, overview }, path, text, expected)
    expect(await faults(path, text)).toBeUndefined()
  },
)

it.each([
  ["begins inside a script", "function a() {}\n</script>\n<p>function b() {}</p>", [["a", 1, 1]]],
  ["ends inside a script", "<p />\n<script>\nfunction a() {}", [["a", 3, 3]]],
  ["has a script that closes itself", '<script src="a.js" />\n<p>function b() {}</p>', []],
  ["has no script", "<p>function b() {}</p>", []],
])("a component that %s has only its code outlined", async (_, text, expected) => {
  expect(placesOf(await overview("part.vue", text))).toEqual(expected)
})

it("maps, outlines and reads by name in each of these languages", async () => {
  const root = folderWith(Object.fromEntries(SAMPLES))
  await using belay = await createBelay({ root, home: folderWith() })
  const agent = belay.agent("main")
  const { value } = await agent.call("reading_map", {})
  expect(value.files.filter((file) => file.definitions.length > 0)).toHaveLength(SAMPLES.length)
  expect((await agent.read({ file_path: "a.vue", outline: true })).text).toContain("const count")
  for (const [file_path, symbol, row] of [
    ["a.lua", "M:run", "function M:run() end"],
    ["a.sh", "log::info", "echo 名"],
    ["a.dart", "A.go", "void inner() {}"],
    ["a.svelte", "go", 'run("<!--")'],
  ]) {
    expect((await agent.read({ file_path, symbol })).value.rows).toContain(row)
  }
})
