import { expect, it } from "vitest"
import manifest from "../../package.json" with { type: "json" }

// The entries import modules that Effect marks experimental, and may change in any release.
it("promises only the version of Effect that the tests run on", () => {
  expect(manifest.peerDependencies.effect).toMatch(/^\d+\.\d+\.\d+$/)
  expect(manifest.peerDependencies.effect).toBe(manifest.devDependencies.effect)
})
