/** A DSH plugin whose `measure` tool runs a set of timings inside the host and answers with them as JSON. */
import { measureAwkward } from "./dshAwkward.ts"
import { measureEveryday, measureFirstEdit } from "./dshEveryday.ts"

const SETS = { everyday: measureEveryday, awkward: measureAwkward, firstEdit: measureFirstEdit }

export const inject = ["tools", "fs", "agents"]

export const apply = (ctx) => {
  const register = (name: string, execute: (args, exec) => Promise<string>) =>
    ctx.tools.register({
      name,
      description: name,
      parameters: { type: "object", properties: {} },
      output: { schema: { type: "string" }, render: (_, text: string) => [{ type: "text", text }] },
      execute,
    })
  register("nothing", async () => "")
  register("measure", async ({ set, kind }, { agent }) =>
    JSON.stringify(await SETS[set](ctx, agent.session.header.cwd, kind)),
  )
}
