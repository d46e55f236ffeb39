/** Puts Belay's tools in place of pi's own: `pi --extension pi-extension.ts`. */
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent"
import { createBelay } from "dsh-belay/promise"

export default async (pi: ExtensionAPI): Promise<void> => {
  const belay = await createBelay({ root: process.cwd() })
  pi.on("session_shutdown", () => belay.close())

  for (const { name, description, inputSchema } of belay.tools) {
    pi.registerTool({
      name,
      label: name,
      description,
      promptGuidelines: name === "edit" ? [belay.instructions] : [],
      parameters: inputSchema,
      execute: async (_id, args, signal, _onUpdate, { sessionManager }) => {
        // A forked session is a new agent whose conversation holds the anchors of an old one.
        const agent = belay.agent(sessionManager.getSessionId(), { family: "pi" })
        const { text, isError } = await agent.call(name, args, { signal })
        return { content: [{ type: "text", text }], details: undefined, isError }
      },
    })
  }
}
