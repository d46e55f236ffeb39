import { defineConfig } from "tsdown"
import node from "./build/node.ts"
import syntax from "./build/syntax.ts"
import web from "./build/web.ts"

export default defineConfig([...node, ...syntax, ...web])
