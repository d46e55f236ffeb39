/** The real tools, over a real store and files in memory, for agents whose hosts report more or less. */
import * as Effect from "effect/Effect"
import * as Logger from "effect/Logger"
import * as ManagedRuntime from "effect/ManagedRuntime"
import * as Layer from "effect/Layer"
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { setImmediate } from "node:timers/promises"
import { Caller } from "../../src/ports/Caller.ts"
import { Files } from "../../src/ports/Files.ts"
import * as MemoryFiles from "../../src/platform/memory/MemoryFiles.ts"
import { Ledger } from "../../src/hashline/ledger/Ledger.ts"
import { Reader } from "../../src/hashline/read/Reader.ts"
import { lifetimeOf } from "../../test/support/belay.ts"
import { runtimeStoreFile } from "../../src/platform/sqlite/RuntimeStore.ts"
import { editTool, readcacheTool, readTool, undoTool, writeTool } from "../../src/tools/index.ts"
import { layer } from "../../src/layers/index.ts"

const ROOT = "/"
const TOOLS = { read: readTool, edit: editTool, undo: undoTool, write: writeTool, cache: readcacheTool }
/** Nothing here tests the disk, and waiting for one would be most of the time. */
const SCRATCH = existsSync("/dev/shm") ? "/dev/shm" : tmpdir()

export class Session {
  readonly home = mkdtempSync(join(SCRATCH, "belay-model-"))
  readonly store = runtimeStoreFile(this.home, "central", ROOT)
  /** The files whose bytes Belay has asked for since this was last emptied. */
  readonly opened = new Set<string>()
  readonly #disk = MemoryFiles.make()
  readonly #files
  readonly #config
  #runtime

  /** With `files`, the tools work on those in place of the ones in memory. */
  constructor(config = {}, files = this.#disk) {
    const read = (file, most) =>
      Effect.tap(
        files.read(file, most),
        Effect.sync(() => this.opened.add(file.path)),
      )
    this.#files = { ...files, read }
    this.#config = { syntax_check: false, ...config }
    this.#start()
  }

  #start(): void {
    this.#runtime = ManagedRuntime.make(Layer.merge(layer({ home: this.home, config: this.#config }), Logger.layer([])))
  }

  #run(caller, effect) {
    return this.#runtime.runPromise(
      effect.pipe(
        Effect.provideService(Files, this.#files),
        Effect.provideService(Caller, { root: ROOT, lifetime: lifetimeOf(caller), ...caller }),
      ),
    )
  }

  async call(caller, tool: keyof typeof TOOLS, args: object) {
    // A real host waits for its model between calls, which is when the saves that Belay put off are made.
    await setImmediate()
    return this.#run(caller, TOOLS[tool].call(args))
  }

  withdraw(caller, sent: string, received: string) {
    return this.#run(
      caller,
      Reader.use((reader) => reader.withdraw(sent, received)),
    )
  }

  release(caller) {
    return this.#run(
      caller,
      Ledger.use((ledgers) => ledgers.release(caller.agent)),
    )
  }

  flush() {
    return this.#runtime.runPromise(Ledger.use((ledgers) => ledgers.flush))
  }

  content(path: string): string | undefined {
    const read = Effect.orElseSucceed(this.#disk.read({ key: ROOT + path, path }, Infinity), () => undefined)
    return Effect.runSync(read)?.toString()
  }

  /** A change from outside. `undefined` removes the file. */
  put(path: string, content: string | undefined): void {
    const file = { key: ROOT + path, path }
    const version = Effect.runSync(this.#disk.stat(file))?.version
    if (content !== undefined) Effect.runSync(this.#disk.write(file, Buffer.from(content), version))
    else if (version !== undefined) Effect.runSync(this.#disk.remove(file, version))
  }

  deleteStore(): void {
    rmSync(dirname(this.store), { recursive: true, force: true })
  }

  garbleStore(): void {
    if (existsSync(this.store)) writeFileSync(this.store, "not a database ".repeat(500))
  }

  /** `meanwhile` runs while Belay is down. */
  async restart(meanwhile = () => {}): Promise<void> {
    await this.#runtime.dispose()
    meanwhile()
    this.#start()
  }

  async close(): Promise<void> {
    await this.#runtime.dispose()
    rmSync(this.home, { recursive: true, force: true })
  }
}
