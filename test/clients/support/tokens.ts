import type { ModelRequest } from "./script.ts"

/** In `o200k_base`. Its table is slow to load, so only a test that counts pays for it. */
export const countTokens = async (text: string) =>
  (await import("gpt-tokenizer/encoding/o200k_base")).countTokens(text, { disallowedSpecial: new Set() })

/** What a run's first turn costs before any work: the tools' declarations as JSON, the system text and the opening messages. */
export const standingTokens = ({ turns }: { turns: Array<ModelRequest> }) => {
  const { tools, messages } = turns[0]!
  const declarations = JSON.stringify(tools.map(({ definition }) => definition))
  return countTokens([declarations, ...messages.map(({ text }) => text)].join("\n"))
}
