/**
 * A `Session` on any `Files`. The model looks at files and changes them without waiting, so it works on the copy in
 * memory: its changes are sent before each call, and the files are fetched again after it.
 */
import * as Effect from "effect/Effect"
import type { FilesService } from "../../src/ports/Files.ts"
import { Session } from "../model/Session.ts"
import { PATHS } from "../model/steps.ts"
import { afterClockTick } from "./checkLaws.ts"

/** A change by somebody else. `undefined` removes the file. */
export const putOutside = Effect.fnUntraced(function* (files: FilesService, path: string, content: string | undefined) {
  const file = yield* files.resolve(path)
  const version = (yield* files.stat(file))?.version
  yield* Effect.promise(() => afterClockTick(version))
  if (content !== undefined) yield* files.write(file, Buffer.from(content), version)
  else if (version !== undefined) yield* files.remove!(file, version)
})

const fetchContent = Effect.fnUntraced(function* (files: FilesService, path: string) {
  const file = yield* files.resolve(path)
  return (yield* files.stat(file)) && Buffer.from(yield* files.read(file, Infinity)).toString()
})

export class SessionOver extends Session {
  readonly #files: FilesService
  readonly #unsent = new Set<string>()

  constructor(files: FilesService, config: object = {}) {
    super(config, files)
    this.#files = files
  }

  override put(path: string, content: string | undefined): void {
    super.put(path, content)
    this.#unsent.add(path)
  }

  override async call(...call: Parameters<Session["call"]>) {
    for (const path of this.#unsent) await Effect.runPromise(putOutside(this.#files, path, this.content(path)))
    this.#unsent.clear()
    const result = await super.call(...call)
    for (const path of PATHS) super.put(path, await Effect.runPromise(fetchContent(this.#files, path)))
    return result
  }
}
