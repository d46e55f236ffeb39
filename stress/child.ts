/** The entry of each process that the stress run starts: calls one function, and tells the parent what it gave. */
import { enableCompileCache } from "node:module"
import { tell } from "./support.ts"

// Hundreds of these processes load the same modules.
enableCompileCache()

const [module, job, argument] = process.argv.slice(2)
tell(await (await import(module!))[job!](JSON.parse(argument!)))
