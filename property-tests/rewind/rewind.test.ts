import * as fc from "fast-check"
import { expect, it } from "vitest"
import { runs } from "../support.ts"
import { play, scripts } from "./turnModel.ts"

it("10. A rewind takes back one session's changes and nobody else's, and can itself be taken back", async () => {
  let restored = 0
  await fc.assert(
    fc.asyncProperty(scripts, async (script) => {
      restored += await play(script)
    }),
    runs(30),
  )
  expect(restored).toBeGreaterThan(0)
})
