/** `read` gives a folded result back. A stub spells out the call, so no request pays for a description of it. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { Fold, NotFolded } from "../fold/Fold.ts"
import type { Recalled } from "../fold/types.ts"
import { withoutChanges } from "../hashline/edit/preview.ts"
import type { Caller } from "../ports/Caller.ts"
import type { Files } from "../ports/Files.ts"
import { tokensIn } from "../stats/counts.ts"
import { fileNamedBy } from "../text/callArguments.ts"
import { isHandle } from "../text/foldedText.ts"
import type { ReadValue } from "./render/readText.ts"
import { renderRecall } from "./render/recallText.ts"
import { defineTool, type Tool } from "./Tool.ts"

const recall = defineTool({
  name: "read",
  description: "",
  readOnly: true,
  input: Schema.Struct({ file_path: Schema.String }),
  example: {},
  handle: Effect.fnUntraced(function* ({ file_path: handle }: { readonly file_path: string }) {
    // A program that assembles its own layers need not have this one.
    const fold = yield* Effect.serviceOption(Fold)
    return yield* Option.isSome(fold) ? fold.value.recall(handle) : new NotFolded({ handle })
  }),
  render: (recalled: Recalled, { file_path }) => renderRecall(recalled, file_path),
  measure: ({ text }) => ({ recalls: -tokensIn(text) }),
})

const handleIn = (args: unknown): string | undefined => fileNamedBy(args).find(isHandle)

export const withRecall = <R>(read: Tool<ReadValue, R>): Tool<ReadValue, R | Files | Caller> => ({
  ...read,
  call: (args) => {
    const file_path = handleIn(args)
    return file_path === undefined ? read.call(args) : recall.call({ file_path })
  },
  preview: (args) => (handleIn(args) === undefined ? read.preview(args) : Effect.succeed(withoutChanges([]))),
})
