import { defineConfig } from "vitest/config"
import base from "../../vitest.config.ts"

export default defineConfig({
  test: {
    ...base.test,
    root: import.meta.dirname,
    include: ["**/*.test.ts"],
    exclude: ["**/node_modules/**"],
    globalSetup: "support/globalSetup.ts",
  },
})
