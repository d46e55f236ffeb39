/** Belay's promises about reading, editing and undoing, played by the model of `../model` on somebody's `Files`. */
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import * as fc from "fast-check"
import assert from "node:assert/strict"
import type { Files, FilesService } from "../../src/ports/Files.ts"
import { created } from "../model/rewrites.ts"
import { lineText, PATHS, setting, startingFile, step } from "../model/steps.ts"
import { contentOf } from "../model/text.ts"
import { newTally, play } from "../model/World.ts"
import { checkLaws, type Law, law } from "./checkLaws.ts"
import type { LawOptions, LawReport } from "./LawBroken.ts"
import { putOutside, SessionOver } from "./SessionOver.ts"

const [PATH] = PATHS
const CALLER = { agent: "main" }

/** Reads a file that holds `content`, and gives `use` a function that puts a line above its first. */
const afterReading = async (
  files: FilesService,
  content: string,
  use: (session: SessionOver, edit: () => ReturnType<SessionOver["call"]>) => Promise<void>,
): Promise<void> => {
  const session = new SessionOver(files)
  try {
    session.put(PATH, content)
    const { text } = await session.call(CALLER, "read", { file_path: PATH })
    const edits = [["before", /^(\w+)│/m.exec(text)?.[1] ?? assert.fail(text), "added()"]]
    await use(session, () => session.call(CALLER, "edit", { file_path: PATH, edits }))
  } finally {
    await session.close()
  }
}

const smallFile = fc
  .tuple(startingFile, fc.array(lineText, { maxLength: 3 }))
  .map(([style, texts]) => contentOf(created({ ...style, texts: ["first()", ...texts] }))!)

const roundTrip = law(
  "an edit keeps every other byte, and undo brings the file back exactly",
  smallFile,
  (files, content) =>
    afterReading(files, content, async (session, edit) => {
      const assertHolds = (wanted: string, { text }: { text: string }): void => {
        const [found, right] = [session.content(PATH), wanted].map((each) =>
          JSON.stringify(each)?.replace("\ufeff", "\\ufeff"),
        )
        assert.equal(found, right, `The file holds ${found} in place of ${right}, after:\n${text}`)
      }
      assertHolds(content.replace("first()", `added()${/\r?\n/.exec(content)?.[0] ?? "\n"}first()`), await edit())
      assertHolds(content, await session.call(CALLER, "undo", { file_path: PATH }))
    }),
)

const lostUpdate = law(
  "a change that somebody makes during an edit is not overwritten",
  smallFile,
  (files, content) => {
    const theirs = content.replace("first", "other")
    let armed = false
    const raced: FilesService = {
      ...files,
      write: Effect.fnUntraced(function* (file, bytes, expected) {
        if (armed) yield* putOutside(files, PATH, theirs)
        armed = false
        return yield* files.write(file, bytes, expected)
      }),
    }
    return afterReading(raced, content, async (session, edit) => {
      armed = true
      const { text } = await edit()
      assert.equal(session.content(PATH), theirs, `The other change was lost:\n${text}`)
    })
  },
)

/** The model's other steps are about the host and the store. */
const FILE_STEPS = ["read", "edit", "quote", "write", "undo", "outside", "revert", "restart"]

const sessions = ({ remove }: FilesService): Law => {
  const fileStep = step.filter(({ kind }) => FILE_STEPS.includes(kind) || (kind === "remove" && remove !== undefined))
  return law(
    "with two agents and an outsider, reads are current, edits change only what was seen, and undo is exact",
    fc.record({ steps: fc.array(fileStep, { maxLength: 40, size: "max" }), setting }),
    (files, script) => play(script, newTally(), (config) => new SessionOver(files, config)),
  )
}

/** Checks that Belay's tools keep their promises on a `Files`. Rejects with `LawBroken` at the first that they do not. */
export const editLaws = (layer: Layer.Layer<Files, unknown>, options: LawOptions = {}): Promise<LawReport> =>
  checkLaws((files) => [roundTrip, lostUpdate, sessions(files)], layer, options)
