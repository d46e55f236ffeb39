import { defaultExclude, defineConfig } from "vitest/config"

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts", "property-tests/**/*.test.ts"],
    // `npm run test:hosts` and `npm run test:windows` run these.
    exclude: [...defaultExclude, "test/clients/**", "test/windows/**"],
    // Many tests boot the real DSH, which takes seconds on a busy machine.
    testTimeout: 180_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
    execArgv: ["--disable-warning=ExperimentalWarning"],
  },
})
