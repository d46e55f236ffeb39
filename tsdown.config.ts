import { defineConfig, type UserConfig } from "tsdown"
import { licences } from "./build/licences.ts"
import node from "./build/node.ts"
import points from "./build/points.ts"
import syntax from "./build/syntax.ts"
import web from "./build/web.ts"

const bundles: Array<UserConfig> = [...node, ...points, ...syntax, ...web]

export default defineConfig(
  bundles.map((bundle) => ({ ...bundle, checks: { bundlerTimings: false }, plugins: [bundle.plugins, licences] })),
)
