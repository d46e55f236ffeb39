/** Claude Code's own rewind misses what Belay changes, so the hooks mark each turn for `belay rewind`. */
import { inWorktreeOf } from "../../src/platform/node/git/worktrees.ts"
import { createBelay } from "../promise/index.ts"
import type { HookEvent } from "./hook.ts"
import { agentOf } from "./names.ts"

export const markTurn = async ({
  hook_event_name,
  session_id,
  cwd = process.cwd(),
  prompt,
}: HookEvent): Promise<object> => {
  const belay = await createBelay({ root: inWorktreeOf(cwd, process.env.CLAUDE_PROJECT_DIR || cwd) })
  const agent = belay.agent(agentOf(session_id))
  const marking =
    hook_event_name === "Stop" ? agent.endTurn().then(() => undefined) : agent.beginTurn(prompt, { detached: true })
  const notice = (await marking.finally(belay.close))?.notice
  return notice ? { hookSpecificOutput: { hookEventName: hook_event_name, additionalContext: notice } } : {}
}
