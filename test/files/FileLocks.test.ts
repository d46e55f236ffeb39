import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as TestClock from "effect/testing/TestClock"
import * as fs from "node:fs"
import { join } from "node:path"
import { FileLocks } from "../../src/platform/node/locks/FileLocks.ts"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { folderWith, reasonOf, startWorker, textOf } from "./support.ts"
import { symlink } from "../support/system.ts"

const inFolder = (body) => () => {
  const root = folderWith({ a: "", b: "" })
  return Effect.gen(function* () {
    const { withLocks } = yield* FileLocks
    yield* body((...paths) => withLocks(paths.map((path) => ({ key: join(root, path), path }))), root)
  }).pipe(Effect.provide([FileLocks.layer, NodeFiles.layer({ roots: [root] })]))
}

const start = Effect.forkChild({ startImmediately: true })

it.live(
  "serves calls in the order that they asked, and skips one that gave up",
  inFolder(function* (lock) {
    const served = []
    const holder = yield* start(lock("a")(Effect.never))
    const waiters = yield* Effect.forEach([1, 2, 3, 4], (n) => start(lock("a")(Effect.sync(() => served.push(n)))))
    yield* lock("b")(Effect.void)
    expect(served).toEqual([])
    yield* Fiber.interrupt(waiters[1])
    yield* Fiber.interrupt(holder)
    yield* Fiber.awaitAll(waiters)
    expect(served).toEqual([1, 3, 4])
  }),
)

it.live(
  "never deadlocks calls that name the same files in different orders, or twice",
  inFolder(function* (lock) {
    let inside = 0
    const visit = Effect.gen(function* () {
      expect(++inside).toBe(1)
      yield* Effect.yieldNow
      inside--
    })
    const calls = Array.from({ length: 40 }, (_, n) => (n % 2 ? lock("a", "b") : lock("b", "a", "b"))(visit))
    expect(yield* Effect.all(calls, { concurrency: "unbounded" })).toHaveLength(40)
  }),
)

it.effect(
  "gives up with Busy while a lock is held here or in another process, and gets it once the holder is killed",
  inFolder(function* (lock, root) {
    const holder = startWorker(["hold", root, "a"])
    yield* Effect.promise(() => holder.spoke)
    yield* start(lock("b")(Effect.never))
    const waiters = yield* Effect.forEach(["a", "b"], (path) => start(reasonOf(lock(path)(Effect.void))))
    yield* TestClock.adjust("31 seconds")
    expect(yield* Fiber.joinAll(waiters)).toEqual(["Busy", "Busy"])
    holder.child.kill("SIGKILL")
    yield* Effect.promise(() => holder.ended)
    expect(yield* TestClock.withLive(lock("a")(Effect.succeed("mine")))).toBe("mine")
    expect(fs.readdirSync(root)).toEqual(["a", "b"])
  }),
)

it.each([
  ["symbolic", symlink],
  ["hard", fs.linkSync],
])("loses no update between processes with different homes, through a %s link too", async (_, link) => {
  const root = folderWith({ count: "0" })
  link(join(root, "count"), join(root, "alias"))
  const outputs = ["count", "alias", "count"].map((path) => {
    const home = folderWith()
    return startWorker(["count", root, path, "100"], { env: { HOME: home, BELAY_HOME: home, TMPDIR: home } }).ended
  })
  expect(await Promise.all(outputs)).toEqual(["", "", ""])
  expect(textOf(root, "count")).toBe("300")
})
