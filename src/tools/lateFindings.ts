/** What a host with `takesLateFindings` puts before the model's next request. */
import * as Effect from "effect/Effect"
import { Editor } from "../hashline/edit/Editor.ts"
import type { Caller } from "../ports/Caller.ts"
import type { Files } from "../ports/Files.ts"
import { measureChangeRows } from "./measures.ts"
import { renderLateFindings } from "./render/changeText.ts"
import { present } from "./Tool.ts"

/** Waits for the syntax checks that results did not wait for. `undefined` if they have nothing to say. */
export const lateFindingsText: Effect.Effect<string | undefined, never, Editor | Files | Caller> = Effect.map(
  present(
    (deliver) => Editor.use(({ lateFindings }) => lateFindings(deliver)),
    renderLateFindings,
    (_, shown) => measureChangeRows(shown),
  ),
  ({ text }) => text || undefined,
)
