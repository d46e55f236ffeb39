import { Client } from "@modelcontextprotocol/client"
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio"
import { BELAY } from "../cli/support.ts"

export const receiptOf = ({ text }) => /Receipt (r\d+)/.exec(text)[1]

/** The official client on a server of its own. Use with `await using`. `roots` gives the client's roots, if any. */
export const connect = async (
  args,
  { home, cwd, env = {}, roots, listChanged = false, options = {}, program = [BELAY, "mcp"], name = "test" },
) => {
  const capabilities = roots ? { roots: { listChanged } } : {}
  const client = new Client({ name, version: "0" }, { capabilities, ...options })
  if (roots) client.setRequestHandler("roots/list", async () => ({ roots: (await roots()).map((uri) => ({ uri })) }))
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [...program, ...args],
    cwd,
    env: { BELAY_HOME: home, ...env },
    stderr: "ignore",
  })
  await client.connect(transport)
  return {
    client,
    call: async (tool, input, requestOptions, _meta) => {
      const { content, isError = false } = await client.callTool(
        { name: tool, arguments: input, _meta },
        requestOptions,
      )
      return { text: content[0].text, isError }
    },
    [Symbol.asyncDispose]: () => client.close(),
  }
}
