/** A coding agent on the Vercel AI SDK. */
import { isStepCount, jsonSchema, type LanguageModel, streamText, tool } from "ai"
import { createBelay } from "dsh-belay/promise"

export const runAgent = async (model: LanguageModel, root: string, prompt: string): Promise<string> => {
  const belay = await createBelay({ root })
  const agent = belay.agent(crypto.randomUUID())
  const tools = belay.tools.map(({ name, description, inputSchema }) => [
    name,
    tool({
      description,
      inputSchema: jsonSchema(inputSchema),
      // A refusal says what to do next, so the model gets its text like any other result.
      execute: async (args, { abortSignal }) => (await agent.call(name, args, { signal: abortSignal })).text,
    }),
  ])
  try {
    const { text } = streamText({
      model,
      instructions: belay.instructions,
      prompt,
      tools: Object.fromEntries(tools),
      stopWhen: isStepCount(30),
    })
    return await text
  } finally {
    await belay.close()
  }
}
