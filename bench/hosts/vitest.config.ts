import { defineConfig } from "vitest/config"
import clients from "../../test/clients/vitest.config.ts"

/** The programs are started by the support of their tests, which needs vitest. */
export default defineConfig({ test: { ...clients.test, include: ["../../bench/hosts/speed.ts"] } })
